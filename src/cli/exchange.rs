//! This module runs the `import`, `export` and `boosters` commands.

use std::path::Path;

use super::console::{self, Console};
use super::print::source;
use super::{Ending, args};
use crate::exchange::sheet::columns::Mapping;
use crate::jobs::boosters::{Boosters, Wanted};
use crate::jobs::choice::Choice;
use crate::jobs::export::Export;
use crate::jobs::import::{Existing, Import, free_name};
use crate::text::Outcome;

use crate::workspace::{Home, Settings, Workspace};

pub fn import(args: &args::Import, console: &mut Console) -> Outcome<Ending> {
    let import = Import {
        source: args.file.clone(),
        out: args.out.clone().unwrap_or_else(|| free_name(&args.file, Path::new(""))),
        query: args.query.clone(),
        art: args.art.clone(),
        mapping: Mapping::parse(&args.column)?,
        existing: match (args.add, args.force) {
            (true, _) => Existing::AddTo,
            (_, true) => Existing::Replace,
            _ => Existing::Refuse,
        },
    };
    let workspace = Workspace::open(&[], Settings::default(), Home::find())?;
    Ok(Ending::with_findings(console.report_all(&import.run(&workspace, &console::progress())?)))
}

pub fn export(args: &args::Export, console: &mut Console) -> Outcome<Ending> {
    let target = crate::exchange::target(&args.to)?;
    let mut workspace = Workspace::open(
        std::slice::from_ref(&args.file),
        args.catalog.settings().or(args.look.settings()?),
        Home::find(),
    )?;
    let choice = Choice { names: &[], query: args.query.as_deref(), since: None };
    let export = Export {
        source: source(&args.file, choice, &mut workspace)?.0,
        target,
        out: args.out.clone(),
        base_url: args.base_url.clone(),
        dpi: workspace.flags.dpi,
        skip_missing: args.skip_missing,
        scans: args.scans,
    };
    Ok(Ending::with_findings(console.report_all(&export.run(&workspace, &console::progress())?)))
}

pub fn boosters(args: &args::Boosters, console: &mut Console) -> Outcome<Ending> {
    let mut workspace =
        Workspace::open(std::slice::from_ref(&args.set), args.catalog.settings(), Home::find())?;
    let boosters = Boosters {
        source: super::print::source(&args.set, Default::default(), &mut workspace)?.0,
        wanted: args.pools.map_or(Wanted::Packs(args.packs), Wanted::Pools),
        seed: args.seed,
        out: args.out.clone(),
    };
    Ok(Ending::with_findings(console.report_all(&boosters.run(&workspace)?)))
}
