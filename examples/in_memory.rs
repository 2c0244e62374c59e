//! Makes a PDF and a picture of a game that is only in memory.
//!
//! Run it with `cargo run --example in_memory`, and it saves both in `output`.

use std::error::Error;

use cardpress::{BuildOptions, MemoryFiles, OpenOptions, Project, Role};

const GAME: &str = r#"
title = "Market"

[[deck]]
id = "goods"
data = "goods.csv"
back = "plain-back.svg"
"#;

const GOODS: &str = "\
Name,Count,Cost,Text
Rusty Key,4,1,Open a **locked** door.
Lantern,5,2,Look at the top card of any deck.
";

fn main() -> Result<(), Box<dyn Error>> {
    let files = MemoryFiles::from_iter([("game.toml", GAME), ("goods.csv", GOODS)]);
    let project = Project::from_files(files, "", &OpenOptions::default())?;

    let mut options = BuildOptions::default();
    options.print.paper = Some("a4".parse()?);
    let mut pdf = Vec::new();
    let written = project.write_pdf(&options, &mut pdf)?;
    let png = project
        .face("goods", "Lantern", Role::Front, &options)?
        .png()?;

    std::fs::create_dir_all("output")?;
    std::fs::write("output/market.pdf", pdf)?;
    std::fs::write("output/lantern.png", png)?;
    println!(
        "output/market.pdf has {}, and output/lantern.png shows one",
        written.contents
    );
    Ok(())
}
