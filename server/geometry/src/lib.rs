//! Distances, sight and paths on a map. It knows no game, and no unit: a game says whether one is a
//! metre or a foot.
//!
//! Everything is in whole hundredths of a unit, because an audit must get the same answer on every
//! platform. No input makes it panic or overflow.
//!
//! ```
//! # use longbox_geometry::{Barrier, FloorPlan, Length, Passage, Point};
//! let wall = Barrier::wall(1, Point::whole(10, 0), Point::whole(10, 20));
//! let plan = FloorPlan::new(Point::whole(60, 40), vec![wall], Vec::new());
//! let (here, there) = (Point::whole(5, 10), Point::whole(15, 10));
//! assert!(!plan.is_clear(here, there, Passage::Sight));
//! let way_round = plan.route(here, there, Passage::Walking, Length::whole(30)).unwrap();
//! assert_eq!(way_round.length().rounded(), 23);
//! ```

mod barrier;
mod cover;
mod floor_plan;
mod grid;
mod length;
mod point;
mod route;
mod search;

pub use barrier::{Barrier, MARGIN, Passage};
pub use cover::{Blame, Body, Cover};
pub use floor_plan::{Floor, FloorPlan, Meeting};
pub use length::Length;
pub use point::{Offset, Point};
pub use route::Route;
