//! The longbox command line.
