//! Durable storage for campaign logs.
