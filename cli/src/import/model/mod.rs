//! The definitions of a C program, in the terms that skc has for them.

mod constant;
mod declaration;
mod item;
mod ty;

pub(super) use self::constant::{Constant, Form, Value};
pub(super) use self::declaration::{Declaration, Declared};
pub(super) use self::item::*;
pub(super) use self::ty::{ADDRESS_SIZED, Ty};
pub(super) use super::formula::{Id, Number};
