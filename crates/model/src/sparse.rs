//! Keeps stored documents small.

/// Declares structs whose fields serde leaves out where they have their default values, and fills
/// in where they are missing. The fields in a first pair of braces are not treated so.
#[macro_export]
macro_rules! sparse {
    ($($(#[$outer:meta])* pub struct $name:ident { $({ $($always:tt)* })?
        $($(#[$inner:meta])* pub $field:ident: $type:ty,)*
    })*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        $(#[$outer])*
        pub struct $name {
            $($($always)*)?
            $(
                $(#[$inner])*
                #[serde(default, skip_serializing_if = "uncross_base::is_default")]
                pub $field: $type,
            )*
        }
    )*};
}
