//! The book's powers, responses, weapons and templates. The rules find them through the registry.

#[cfg(test)]
mod claims;
pub mod powers;
pub mod responses;
pub mod templates;
pub mod weapons;
