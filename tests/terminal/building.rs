//! Aiming a glider, and making an object from gliders.

use crate::session::{Home, Session};

#[test]
fn a_glider_is_aimed_at_a_block() {
    let mut session = Session::dashboard(&Home::new(), &["block", "--plane", "--paused"]);
    session.sees("Population 4 ").send("/").send("glider").send("\x14").sees("stamping");
    session.send("A").sees("outcomes in all").send("beehive").sees("leaves 4 beehives");
    session.send("\x1b[C").send("\r").sees("Dropped glider").sees("Population 9 ");
    session.send("g").send("500\r").sees("Generation 500 ").sees("Population 24 ");
}

#[test]
fn an_eater_is_synthesized() {
    let mut session = Session::dashboard(&Home::new(), &["eater", "--paused"]);
    session.sees("Population 7 ").send("*").sees("1 way, and there are no others");
    session.click("Float it").sees("2 gliders make an").send("\r").sees("Population 10 ");
    session.send("g").send("100\r").sees("Generation 100 ").sees("Population 7 ").sees("eater 1");
}
