//! The longbox API and record format, generated from its .proto files.
