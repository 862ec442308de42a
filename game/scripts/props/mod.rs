//! The scripts that a track file can put on a prop. To add one, write its file here and give it a line below.

mod parameters;

pub use parameters::{Form, Parameter, Parameters, PropScript, Reader};

/// Declares each script's module. The module's name is the script's name in a track file.
macro_rules! scripts {
    ($($module:ident::$script:ident,)*) => {
        $(pub mod $module;)*

        /// Each script's name, and how to read its parameters.
        pub const SCRIPTS: &[(&str, parameters::Reader)] =
            &[$((stringify!($module), parameters::reader::<$module::$script>)),*];
    };
}

scripts! {
    bumper::Bumper,
    slide::Slide,
    spin::Spin,
}
