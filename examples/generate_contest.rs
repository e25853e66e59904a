//! Writes a contest folder of invented social networks: sparse, mostly local, and heavy with hubs.
//!
//! ```text
//! cargo run --example generate_contest -- data/contest 20 60 250 1450
//! ```
//!
//! Each number is the size of one case. The same size always gives the same network.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// A tree has one link a person. These further links make it about 1.15, like the challenge's
/// chart.
const FURTHER_LINKS_PER_100: usize = 15;
/// How many of the further links join strangers. These cause most of the crossings.
const STRANGERS_PER_100: usize = 9;
/// Further links between strangers, so that even a small case has something to untangle.
const EXTRA_STRANGERS: usize = 18;
/// A newcomer meets one of the people at the ends of this many latest links.
const SCENE: usize = 150;

const FIRST_HALVES: &str = "acid ash blue byte cold dark dial dust echo fizz flux frost glow grim \
    hex ink iron jade jinx kilo lazy lime lost lune mint moss neon null nova odd opal pale pixel \
    red rust salt sly star tin volt wild zero";
const SECOND_HALVES: &str = "ant bat bee bit cat cog crow deer doll eel elk fern finch fox frog \
    gnu hare hawk imp jay kid kite lark lynx mole monk moth newt owl pike punk rat rook seal \
    slug toad vole wasp wolf wren yak";

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let folder = arguments.next().unwrap_or_default();
    let sizes = arguments.map(|size| size.parse()).collect::<Result<Vec<usize>, _>>()?;
    if sizes.is_empty() || sizes.iter().any(|&size| size < 10) {
        return Err("usage: generate_contest FOLDER SIZE... (each size at least 10)".into());
    }

    let folder = Path::new(&folder);
    fs::create_dir_all(folder)?;
    fs::write(folder.join("SexChart.in"), format!("{}\n", sizes.len()))?;
    for (number, &size) in (1..).zip(&sizes) {
        let mut random = Pcg64Mcg::seed_from_u64(size as u64);
        let names = handles(size, &mut random);
        let links = network(size, &mut random);
        let hookups: Vec<_> =
            links.iter().map(|&[one, other]| format!("{},{}", names[one], names[other])).collect();
        fs::write(folder.join(format!("names{number:02}.in")), counted(&names))?;
        fs::write(folder.join(format!("hookups{number:02}.in")), counted(&hookups))?;
    }
    Ok(())
}

fn counted(lines: &[String]) -> String {
    format!("{}\n{}\n", lines.len(), lines.join("\n"))
}

fn below(bound: usize, random: &mut Pcg64Mcg) -> usize {
    (random.next_u64() % bound as u64) as usize
}

fn pick<T: Copy>(items: &[T], random: &mut Pcg64Mcg) -> T {
    items[below(items.len(), random)]
}

fn handles(count: usize, random: &mut Pcg64Mcg) -> Vec<String> {
    let [firsts, seconds] =
        [FIRST_HALVES, SECOND_HALVES].map(|words| words.split(' ').collect::<Vec<_>>());
    let mut taken = BTreeSet::new();
    let mut invent = |_| {
        let mut handle = [pick(&firsts, random), pick(&seconds, random)].concat();
        while !taken.insert(handle.clone()) {
            handle += &below(10, random).to_string();
        }
        handle
    };
    (0..count).map(&mut invent).collect()
}

/// Picking an end of a link favours those who have many, which makes the hubs.
fn network(size: usize, random: &mut Pcg64Mcg) -> Vec<[usize; 2]> {
    let mut links = vec![[0, 1]];
    let mut friends = vec![vec![1], vec![0]];
    for newcomer in 2..size {
        let scene = &links[links.len().saturating_sub(SCENE)..];
        let host = pick(scene.as_flattened(), random);
        links.push([host, newcomer]);
        friends[host].push(newcomer);
        friends.push(vec![host]);
    }

    let further = size * FURTHER_LINKS_PER_100 / 100;
    let strangers = further * STRANGERS_PER_100 / 100 + EXTRA_STRANGERS;
    while links.len() < size + further.max(strangers) {
        let one = pick(links.as_flattened(), random);
        let other = if links.len() < size + strangers {
            pick(links.as_flattened(), random)
        } else {
            (0..2 + below(3, random)).fold(one, |person, _| pick(&friends[person], random))
        };
        if one != other && !friends[one].contains(&other) {
            links.push([one, other]);
            friends[one].push(other);
            friends[other].push(one);
        }
    }
    links
}
