//! The catalogues that come with the crate. They are files like any user's.

use crate::layout::model::catalogue::Catalogue;

const BRIO: &str = include_str!("systems/brio.toml");
const DUPLO: &str = include_str!("systems/duplo.toml");
const CITY: &str = include_str!("systems/city.toml");
const SCALEXTRIC: &str = include_str!("systems/scalextric.toml");
const LILLABO: &str = include_str!("systems/lillabo.toml");

const BY_NAME: [(&str, &str); 5] =
    [("brio", BRIO), ("duplo", DUPLO), ("city", CITY), ("scalextric", SCALEXTRIC), ("lillabo", LILLABO)];

fn read(file: &str) -> Catalogue {
    file.parse().expect("the built-in catalogues are tested")
}

impl Catalogue {
    /// The names that [`built_in`](Self::built_in) knows.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BY_NAME.into_iter().map(|(name, _)| name)
    }

    /// A [built-in catalogue](crate::layout::guide::systems) by its name, in either case.
    ///
    /// ```
    /// use trackgen::layout::Catalogue;
    ///
    /// assert!(Catalogue::built_in_names().eq(["brio", "duplo", "city", "scalextric", "lillabo"]));
    /// assert_eq!(Catalogue::built_in("Duplo").map(|duplo| duplo.width()), Some(64.0));
    /// ```
    pub fn built_in(name: &str) -> Option<Self> {
        BY_NAME.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, file)| read(file))
    }

    /// Brio wooden track, whose [pieces](crate::layout::guide::systems) go by letters: `E` is the large curve.
    pub fn brio() -> Self {
        read(BRIO)
    }

    /// Lego Duplo track: `curve`, `straight`, `switch`, `crossing`, `bridge`, `level-crossing` and `buffer`.
    pub fn duplo() -> Self {
        read(DUPLO)
    }

    /// Lego City and 9V track: `curve`, `straight`, `flex`, `left-switch`, `right-switch`, `crossing` and `buffer`.
    pub fn city() -> Self {
        read(CITY)
    }

    /// Scalextric Sport slot-car track, whose [pieces](crate::layout::guide::systems) go by their product numbers.
    pub fn scalextric() -> Self {
        read(SCALEXTRIC)
    }

    /// IKEA Lillabo wooden track: `curve`, `straight`, `medium`, `short` and `bridge`.
    pub fn lillabo() -> Self {
        read(LILLABO)
    }
}
