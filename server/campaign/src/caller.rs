//! Who is asking.

/// The holder of a token that has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caller {
    /// The server's admin.
    Admin,
}
