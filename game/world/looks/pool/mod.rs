//! How a pool table looks.

use super::Look;

pub fn look() -> Look {
    super::breakfast::look()
}
