//! The user's choices that change the room that names take.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Naming {
    /// The attribute whose values stand in for the labels.
    pub name_by: Option<String>,
    /// The attribute whose values size the nodes.
    pub size_by: Option<String>,
    /// The names or ids of the nodes to emphasise.
    pub highlight: Vec<String>,
}
