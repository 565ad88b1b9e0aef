//! Why the rules refuse something. A fault that is a clause starts in lower case and has no full stop, so that
//! it can follow the name of a file or a force.

mod forces;
mod intent;
mod map;
mod personal_action;
mod rules;
mod ruling;
mod values;
mod writing;
