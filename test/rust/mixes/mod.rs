//! Mixes of rules, checked against brute force.
