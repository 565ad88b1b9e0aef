//! Fire, charges and rallying, as they come out on the board. `combat` throws their dice, and `tactics`
//! chooses who fires on whom and who charges.

pub mod actions;
pub mod charge;
pub mod fray;
mod gestures;
pub mod in_person;
pub mod rally;
mod reactions;
mod surprise;
pub mod volley;
