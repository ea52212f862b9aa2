//! Sealed, hash-chained commits.
