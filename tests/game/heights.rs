//! Heights.
