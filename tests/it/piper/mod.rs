//! Piper as a C programmer meets it. The search has its tests beside its code.

#[cfg(unix)]
mod c_function;
