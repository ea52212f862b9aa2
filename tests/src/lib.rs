//! End-to-end tests of longbox.
