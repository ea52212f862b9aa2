//! American spellings of keywords, which are British as the rulebooks are.

const SPELLINGS: [(&str, &str); 16] = [
    ("armor", "armour"),
    ("behavior", "behaviour"),
    ("center", "centre"),
    ("color", "colour"),
    ("defense", "defence"),
    ("favor", "favour"),
    ("gray", "grey"),
    ("honor", "honour"),
    ("iza", "isa"),
    ("ize", "ise"),
    ("license", "licence"),
    ("meter", "metre"),
    ("offense", "offence"),
    ("practice", "practise"),
    ("vigor", "vigour"),
    ("yze", "yse"),
];

/// A word in lower case, as the British spell it. Try it only once the word itself has matched
/// nothing: `size` comes out wrong.
pub fn british(word: &str) -> String {
    let respell = |word: String, (theirs, ours): &(&str, &str)| word.replace(theirs, ours);
    SPELLINGS.iter().fold(word.to_owned(), respell)
}
