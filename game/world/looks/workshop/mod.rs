//! How a workshop bench looks.

use super::Look;

pub fn look() -> Look {
    super::breakfast::look()
}
