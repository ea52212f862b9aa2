//! What every longbox game shares: names, prompts, audiences, views and table lines.
