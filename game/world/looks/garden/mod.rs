//! How a garden looks.

use super::Look;

pub fn look() -> Look {
    super::breakfast::look()
}
