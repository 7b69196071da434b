//! This module defines the commands and their arguments.

use std::path::PathBuf;

use clap::{Args as Flags, Parser, Subcommand, ValueEnum};

use super::flags::{CatalogFlags, LookFlags, ReviewFlags, ScreenFlags};
use crate::output::paper::Paper;
use crate::output::sheet::Sheet;
use crate::review::deck::tuning::Wishes;
use crate::review::proposals::Confidence;

macro_rules! examples {
    ($($line:literal),*) => {
        concat!("Examples:", $("\n  cardwright ", $line),*)
    };
}

/// A workbench for Magic: The Gathering decks and custom cards
#[derive(Parser)]
#[command(name = "cardwright", version, args_conflicts_with_subcommands = true)]
#[command(after_help = examples!("demo", "PlayDeck --cards Manalink.csv", "my_set.txt"))]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// A folder, a deck or a set to open on the screen [default: .]
    pub path: Option<PathBuf>,
    /// Further decks or folders, as when several are dropped on the program
    #[arg(hide = true)]
    pub more: Vec<PathBuf>,
    #[command(flatten)]
    pub screen: ScreenFlags,
}

#[derive(Subcommand)]
pub enum Command {
    /// Unpack the sample workspace, then open it
    #[command(after_help = examples!("demo", "demo playground --preview text"))]
    Demo {
        /// Where to unpack it; files that are there already are kept
        #[arg(default_value = "cardwright-demo")]
        dir: PathBuf,
        #[command(flatten)]
        screen: ScreenFlags,
    },
    /// List the fixes and violations of decks, or proofread a set; write nothing
    #[command(after_help = examples!("check PlayDeck --cards Manalink.csv", "check Walls.dck --legal vintage --min-size 60 --json", "check my_set.txt"))]
    Check(Check),
    /// Write corrected copies of decks with a log, or of a set
    #[command(after_help = examples!("fix PlayDeck --cards Manalink.csv", "fix PlayDeck --accept likely --describe --sort color --flat --out fixed", "fix PlayDeck --legal moxes-out --substitute --set player=Me", "fix my_set.txt --accept likely --out proofread"))]
    Fix(Fix),
    /// Undo the last fix --in-place in a folder
    #[command(after_help = examples!("restore PlayDeck"))]
    Restore {
        /// The folder of the decks
        #[arg(default_value = ".")]
        folder: PathBuf,
    },
    /// Find decks by card, count or header text
    #[command(after_help = examples!("search 'Serra Angel' PlayDeck", "search '4 Lightning Bolt & !Mox' PlayDeck", "search 'description:Green & <20 \"Forest\"' PlayDeck --json"))]
    Search(Search),
    /// Find cards in a catalog or a set, in Scryfall's syntax
    #[command(after_help = examples!("cards 't:goblin c:r mv<=2' --cards AtomicCards.json", "cards 'o:flying -c:w is:coded'", "cards 'r:rare' my_set.txt --json"))]
    Cards(Cards),
    /// Compare two decks of any formats, or two versions of a set
    #[command(after_help = examples!("diff Burn.dck burn.txt", "diff old.cod new.dek --json", "diff last_week.txt my_set.txt"))]
    Diff(Diff),
    /// Find and replace in a set's text
    #[command(after_help = examples!("replace my_set.txt smolder ember", "replace my_set.txt '/Scry (.)/' 'Surveil $1' --field rules --out new.txt"))]
    Replace(Replace),
    /// Count the cards of a set or a cube by colour, rarity, cost, type and keyword
    #[command(after_help = examples!("balance my_set.txt", "balance my_set.txt --json"))]
    Balance {
        #[arg(value_name = "SET|CUBE")]
        set: PathBuf,
        #[command(flatten)]
        catalog: CatalogFlags,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Work out a deck's curve, roles, mana base, odds and price
    #[command(after_help = examples!("stats deck.txt", "stats deck.txt --hands 3 --odds 't:land'", "stats deck.txt --collection mine.csv --shopping-list"))]
    Stats(Stats),
    /// Propose cards to add to decks and to cut from them, and their lands
    #[command(after_help = examples!("tune deck.txt", "tune deck.txt --swaps 10 --max-price 2 --out tuned", "tune decks --owned --collection mine.csv"))]
    Tune(Tune),
    /// Show a deck or spoiler as it was understood
    #[command(after_help = examples!("show Walls.dck", "show old.dec --cards cardmap.txt", "show my_set.txt --json"))]
    Show(Show),
    /// Write decks in another program's format
    #[command(after_help = examples!("convert burn.txt --to manalink --cards Manalink.csv --out Burn.dck", "convert *.cod --to arena --out converted", "convert - --to text < Walls.dck"))]
    Convert(Convert),
    /// Draw a spoiler's cards as PNG images
    #[command(after_help = examples!("render my_set.txt", "render my_set.txt --card 'Armored Guard' --theme modern --dpi 150", "render my_set.txt --sheet page", "render my_set.txt --rulings --watch"))]
    Render(Render),
    /// Make a PDF of a deck's or a spoiler's cards at true size
    #[command(after_help = examples!("print my_set.txt --paper letter", "print Burn.dck --cards Manalink.csv --art pictures --skip-basics", "print my_set.txt --backs --bleed 1 --out duplex.pdf"))]
    Print(Print),
    /// Make a set of an MSE set, a spreadsheet, a catalog or an old spoiler list
    #[command(after_help = examples!("import Emberwake.mse-set --out Emberwake.txt", "import cards.xlsx --out my_set.txt --column 'Does=rules' --column 'CMC=none'", "import AtomicCards.json --query '!Shock' --out my_set.txt --add"))]
    Import(Import),
    /// Write a set or a deck for another program, or as a web page
    #[command(after_help = examples!("export my_set.txt --to cockatrice", "export my_set.txt --to draftmancer --base-url https://example.org/my_set", "export deck.txt --to tts --cards my_set.txt"))]
    Export(Export),
    /// Deal booster packs or sealed pools of a set or a cube, as deck lists
    #[command(after_help = examples!("boosters my_set.txt --packs 24 --seed 7", "boosters my_set.txt --pools 4"))]
    Boosters(Boosters),
    /// Keep catalogs under names, one per game version
    #[command(subcommand, after_help = examples!("catalog add 2016 Manalink.csv", "catalog list"))]
    Catalog(CatalogCommand),
    /// Print a completion script for a shell
    #[command(after_help = examples!("completions bash > ~/.local/share/bash-completion/completions/cardwright", "completions powershell >> $PROFILE"))]
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum CatalogCommand {
    /// Verify card files, join them and keep the result under a name
    #[command(after_help = examples!("catalog add 2016 Manalink.csv", "catalog add full Manalink.csv oracle-cards.json --force"))]
    Add {
        /// The name, then the files; with --name, or with one file alone, only the files
        #[arg(required = true, value_name = "NAME FILE")]
        words: Vec<PathBuf>,
        /// The name to keep it under [default: the first word, or the only file's name]
        #[arg(long)]
        name: Option<String>,
        /// Replace a catalog of that name
        #[arg(long)]
        force: bool,
    },
    /// Download or update every real card and its tags, from Scryfall
    #[command(after_help = examples!("catalog fetch"))]
    Fetch,
    /// List the kept catalogs
    #[command(after_help = examples!("catalog list", "catalog list --json"))]
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Accept {
    /// Only what the name, the spelling list or a resembling id proves
    Sure,
    /// Also names that are one letter from exactly one card
    Likely,
    /// Also guesses, which may put in a different card
    All,
    /// Nothing
    None,
}

#[derive(Flags)]
pub struct Check {
    /// Decks, folders of decks, or sets
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Offer a stand-in for each card that the game cannot play, or that is not legal
    #[arg(long)]
    pub stand_ins: bool,
    #[command(flatten)]
    pub review: ReviewFlags,
}

#[derive(Flags)]
pub struct Fix {
    /// Decks, folders of decks, or sets
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Which fixes to apply
    #[arg(long, default_value = "sure")]
    pub accept: Accept,
    /// Where to write [default: cardwright-out in the first folder]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write into one folder, not one per category
    #[arg(long)]
    pub flat: bool,
    /// Write over the decks or sets themselves, keeping the originals in a dated folder of cardwright-out
    #[arg(long, conflicts_with_all = ["out", "flat"])]
    pub in_place: bool,
    /// Put in the best stand-in for each card that the game cannot play, or that is not legal
    #[arg(long)]
    pub stand_ins: bool,
    #[command(flatten)]
    pub review: ReviewFlags,
}

#[derive(Flags)]
pub struct Search {
    /// Text, card:NAME, FIELD:TEXT, or a count and a name; ! is not, & is and, | is or, "quotes" ask for the whole name
    pub query: String,
    /// Decks, or folders of them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub catalog: CatalogFlags,
}

#[derive(Flags)]
pub struct Cards {
    /// Words of a name, t:, o:, c:, id:, mv, pow, tou, r:, f:, m:, e:, otag:, like:, usd, is:, order: and more, with or, - and brackets
    #[arg(allow_hyphen_values = true)]
    pub query: String,
    /// A spoiler list to search in place of the catalog
    pub set: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub catalog: CatalogFlags,
}

#[derive(Flags)]
pub struct Diff {
    /// The older deck or set
    #[arg(value_name = "A")]
    pub before: PathBuf,
    /// The newer one
    #[arg(value_name = "B")]
    pub after: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub catalog: CatalogFlags,
}

#[derive(Flags)]
pub struct Replace {
    pub set: PathBuf,
    /// Text in any letter case, or a regular expression between slashes
    #[arg(allow_hyphen_values = true)]
    pub find: String,
    /// What to put in its place; after a regular expression, $1 is its first group
    #[arg(allow_hyphen_values = true)]
    pub new: String,
    /// Only in this field; repeatable [default: all that is printed, and the keywords]
    #[arg(long, value_name = "LABEL")]
    pub field: Vec<String>,
    /// Which to make: one inside a longer word is only likely
    #[arg(long, default_value = "sure")]
    pub accept: Accept,
    /// Where to write the set, which may be its own file [default: only list the replacements]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(Flags)]
pub struct Import {
    /// An MSE set (zip, folder or set file), a CSV, xlsx or ods file, a catalog, or a spoiler list
    pub file: PathBuf,
    /// The set to write; its pictures go in Artwork beside it [default: a free name in this folder]
    #[arg(long, value_name = "SET")]
    pub out: Option<PathBuf>,
    /// Only the cards that this card search finds
    #[arg(long, allow_hyphen_values = true)]
    pub query: Option<String>,
    /// What a spreadsheet's column holds, or TITLE=none to drop it; repeatable
    #[arg(long, value_name = "TITLE=FIELD")]
    pub column: Vec<String>,
    /// A folder of pictures that the cards may take, besides the source's own
    #[arg(long, value_name = "DIR")]
    pub art: Option<PathBuf>,
    /// Add the cards to the end of the set
    #[arg(long, requires = "out")]
    pub add: bool,
    /// Replace the set, and keep the old one as .bak
    #[arg(long, conflicts_with = "add")]
    pub force: bool,
}

#[derive(Flags)]
pub struct Export {
    /// A set, or a deck
    #[arg(value_name = "SET")]
    pub file: PathBuf,
    /// cockatrice, draftmancer, tts (Tabletop Simulator), mpc (MakePlayingCards), gallery, mse, csv or json
    #[arg(long, value_name = "TARGET")]
    pub to: String,
    /// The folder to write [default: SET-TARGET, beside a set]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The web address that you will upload that folder to
    #[arg(long, value_name = "URL")]
    pub base_url: Option<String>,
    /// Of a set, only the cards that this card search finds
    #[arg(long, allow_hyphen_values = true)]
    pub query: Option<String>,
    /// Of a deck, leave out the cards that the catalog lacks
    #[arg(long)]
    pub skip_missing: bool,
    /// Of a deck, use real pictures from Scryfall in place of drawn cards
    #[arg(long)]
    pub scans: bool,
    #[command(flatten)]
    pub catalog: CatalogFlags,
    #[command(flatten)]
    pub look: LookFlags,
}

#[derive(Flags)]
pub struct Boosters {
    #[arg(value_name = "SET|CUBE")]
    pub set: PathBuf,
    #[command(flatten)]
    pub catalog: CatalogFlags,
    /// How many packs
    #[arg(long, value_name = "N", default_value_t = 3)]
    pub packs: usize,
    /// In their place, so many sealed pools of six packs
    #[arg(long, value_name = "N", conflicts_with = "packs")]
    pub pools: Option<usize>,
    /// The same seed gives the same packs
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The folder to write [default: SET-packs, beside the set]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

#[derive(Flags)]
pub struct Stats {
    /// A deck, or a folder of decks that share your collection; - reads standard input
    pub deck: PathBuf,
    /// Deal so many sample hands
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000))]
    pub hands: Option<u32>,
    /// The same seed gives the same hands
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The chances of drawing the cards that this card search finds, by each turn
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    pub odds: Option<String>,
    /// Print only the cards that your collection lacks
    #[arg(long, conflicts_with = "json")]
    pub shopping_list: bool,
    /// The format of play, if the deck does not show it
    #[arg(long, value_name = "NAME|auto")]
    pub format: Option<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub catalog: CatalogFlags,
}

#[derive(Flags)]
pub struct Tune {
    /// Decks, or folders of them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// How many of the weakest spells to swap for better ones
    #[arg(long, value_name = "N", default_value_t = Wishes::default().swaps)]
    pub swaps: usize,
    /// Offer no card that costs more, in dollars
    #[arg(long, value_name = "USD", value_parser = super::values::price)]
    pub max_price: Option<f32>,
    /// Offer only cards of your collection, and basic lands
    #[arg(long)]
    pub owned: bool,
    /// How many of the best spells to add, and of the first to cut, are listed
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub top: usize,
    /// Write each deck into this folder, with every proposal accepted
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The format of play, if the deck does not show it
    #[arg(long, value_name = "NAME|auto")]
    pub format: Option<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub catalog: CatalogFlags,
}

#[derive(Flags)]
pub struct Show {
    /// A deck or a spoiler; - reads a deck from standard input
    pub file: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub catalog: CatalogFlags,
}

#[derive(Flags)]
pub struct Convert {
    /// Decks, or folders of them; - reads standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// manalink, shandalar, mtgo-binary, mtgo, text, arena, apprentice, mws, forge, xmage, cockatrice or csv (for Moxfield)
    #[arg(long, value_name = "FORMAT")]
    pub to: String,
    /// A file, a folder, or - for standard output [default: cardwright-out; standard output for standard input]
    #[arg(long, value_name = "FILE|DIR")]
    pub out: Option<PathBuf>,
    /// Which misspellings to correct on the way
    #[arg(long, default_value = "sure")]
    pub accept: Accept,
    /// Put in the best stand-in for each card that the game lacks, and list them
    #[arg(long)]
    pub stand_ins: bool,
    /// The format of play, which says whether the deck has a commander
    #[arg(long, value_name = "NAME|auto")]
    pub format: Option<String>,
    #[command(flatten)]
    pub catalog: CatalogFlags,
}

#[derive(Flags)]
pub struct Render {
    /// A spoiler list
    pub spoiler: PathBuf,
    /// Only this card; repeatable
    #[arg(long, value_name = "NAME")]
    pub card: Vec<String>,
    /// Put the cards on sheets
    #[arg(long)]
    pub sheet: Option<Sheet>,
    /// Also write a web page for each card, with its rulings
    #[arg(long)]
    pub rulings: bool,
    /// Turn battles, rooms and split cards so that they read upright
    #[arg(long, conflicts_with = "sheet")]
    pub upright: bool,
    /// Number the cards in their order
    #[arg(long, alias = "auto-number")]
    pub number: bool,
    /// Take longer to write smaller files with the same pixels
    #[arg(long)]
    pub small: bool,
    /// Draw every card, also those whose text, pictures and theme have not changed
    #[arg(long)]
    pub all: bool,
    /// Keep running, and redraw the cards that change
    #[arg(long)]
    pub watch: bool,
    /// With --watch, look for changes each second
    #[arg(long, hide_short_help = true)]
    pub poll: bool,
    /// Where the DPI300 folder goes [default: the spoiler's folder]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub look: LookFlags,
}

#[derive(Flags)]
pub struct Print {
    #[arg(value_name = "DECK|SPOILER", help = "A deck, which needs a catalog, or a spoiler list")]
    pub file: PathBuf,
    /// The PDF, or a folder for it [default: beside a spoiler, in cardwright-out for a deck]
    #[arg(long, value_name = "FILE|DIR")]
    pub out: Option<PathBuf>,
    /// The paper [default: a4]
    #[arg(long, ignore_case = true)]
    pub paper: Option<Paper>,
    /// Print the sideboard too
    #[arg(long)]
    pub sideboard: bool,
    /// Of a set, only this card; repeatable
    #[arg(long, value_name = "NAME")]
    pub card: Vec<String>,
    /// Of a set, only the cards that this card search finds
    #[arg(long, allow_hyphen_values = true)]
    pub query: Option<String>,
    /// Only the cards that are new or changed since this older version
    #[arg(long, value_name = "FILE")]
    pub since: Option<PathBuf>,
    /// Of a deck or a folder of decks, only the cards that your collection lacks
    #[arg(long)]
    pub lacking: bool,
    /// Add the tokens and emblems that the cards make
    #[arg(long)]
    pub tokens: bool,
    /// Of a set, so many copies of each common, uncommon, rare and mythic
    #[arg(long, value_name = "C,U,R,M", value_parser = super::values::copies)]
    pub copies: Option<[usize; 4]>,
    /// Move the backs so many millimetres to the right and up, for a printer whose sides do not line up
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = super::values::shift)]
    pub shift_backs: Option<(f32, f32)>,
    /// Leave out basic lands
    #[arg(long)]
    pub skip_basics: bool,
    /// Print the rest when the catalog lacks some cards
    #[arg(long)]
    pub skip_missing: bool,
    /// Of a deck, use real pictures from Scryfall in place of drawn cards
    #[arg(long)]
    pub scans: bool,
    /// Millimetres between cards
    #[arg(long, value_name = "MM", default_value_t = 0.0)]
    pub gap: f32,
    /// Millimetres of border colour around each card
    #[arg(long, value_name = "MM", default_value_t = 0.0)]
    pub bleed: f32,
    /// Leave out the crop marks
    #[arg(long)]
    pub no_marks: bool,
    /// Follow each page with its backs, for duplex on the long edge
    #[arg(long)]
    pub backs: bool,
    /// As --backs, with a picture of your own
    #[arg(long, value_name = "FILE")]
    pub back: Option<PathBuf>,
    #[command(flatten)]
    pub catalog: CatalogFlags,
    #[command(flatten)]
    pub look: LookFlags,
}

impl Accept {
    pub fn least(self) -> Option<Confidence> {
        match self {
            Self::Sure => Some(Confidence::Sure),
            Self::Likely => Some(Confidence::Likely),
            Self::All => Some(Confidence::Guess),
            Self::None => None,
        }
    }
}
