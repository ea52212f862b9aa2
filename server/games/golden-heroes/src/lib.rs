//! The rules of Golden Heroes.
