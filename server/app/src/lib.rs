//! An event-sourced campaign server for tabletop role-playing games.
