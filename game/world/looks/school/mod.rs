//! How a school desk looks.

use super::Look;

pub fn look() -> Look {
    super::breakfast::look()
}
