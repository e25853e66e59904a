//! Sets texts in type, paints a solution as a scene, and renders that in each image format.

pub mod image;
pub mod render;
pub mod scene;
pub mod text;
