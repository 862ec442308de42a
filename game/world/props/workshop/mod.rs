//! The models of what lies about a workshop bench.

mod hand_tools;
mod machines;
mod supplies;

pub use supplies::{grain, nut};

use super::forms::shrunk;
use super::{Models, STEEL};

const BEECH: u32 = 0xe6bc7c;
const YELLOW: u32 = 0xffc81e;
pub const BLACK: u32 = 0x2a2a32;
pub const RED: u32 = 0xdc3226;

pub const MODELS: Models = &[
    ("blue-paint", || shrunk(0.85, supplies::blue_paint())),
    ("blueprint", supplies::blueprint),
    ("bolts", supplies::bolts),
    ("claw-hammer", hand_tools::claw_hammer),
    ("cutting-mat", supplies::cutting_mat),
    ("drill", || shrunk(0.72, machines::drill())),
    ("green-paint", || shrunk(0.85, supplies::green_paint())),
    ("offcuts", supplies::offcuts),
    ("oil-can", || shrunk(0.75, supplies::oil_can())),
    ("paintbrush", hand_tools::paintbrush),
    ("pliers", hand_tools::pliers),
    ("red-paint", || shrunk(0.85, supplies::red_paint())),
    ("saw", hand_tools::saw),
    ("saw-blade", machines::saw_blade),
    ("screw-box", supplies::screw_box),
    ("screwdriver", hand_tools::screwdriver),
    ("spanner", hand_tools::spanner),
    ("spirit-level", hand_tools::spirit_level),
    ("tape-measure", hand_tools::tape_measure),
    ("toolbox", || shrunk(0.8, machines::toolbox())),
    ("vice", || shrunk(0.8, machines::vice())),
    ("wood-curls", supplies::shavings),
    ("work-lamp", || shrunk(0.7, machines::work_lamp())),
];
