//! A small JSON reader. It trusts its input, which comes from the referee.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::ops::Index;
use std::str::Chars;

#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    Array(Vec<Json>),
    Object(BTreeMap<String, Json>),
}

/// Each accessor panics if the value is of another kind, and names the line that asked.
impl Json {
    pub fn parse(line: &str) -> Json {
        Reader(line.chars().peekable()).value()
    }

    pub fn is_null(&self) -> bool {
        *self == Json::Null
    }

    #[track_caller]
    pub fn bool(&self) -> bool {
        match self {
            Json::Bool(value) => *value,
            _ => panic!("{self:?} is not true or false"),
        }
    }

    #[track_caller]
    pub fn number(&self) -> f64 {
        match self {
            Json::Number(value) => *value,
            _ => panic!("{self:?} is not a number"),
        }
    }

    #[track_caller]
    pub fn integer(&self) -> i64 {
        self.number() as i64
    }

    #[track_caller]
    pub fn text(&self) -> &str {
        match self {
            Json::Text(value) => value,
            _ => panic!("{self:?} is not text"),
        }
    }

    #[track_caller]
    pub fn items(&self) -> &[Json] {
        match self {
            Json::Array(items) => items,
            _ => panic!("{self:?} is not an array"),
        }
    }

    #[track_caller]
    pub fn members(&self) -> &BTreeMap<String, Json> {
        match self {
            Json::Object(members) => members,
            _ => panic!("{self:?} is not an object"),
        }
    }
}

/// An object's member, or a null if it has none of that name.
impl Index<&str> for Json {
    type Output = Json;

    fn index(&self, key: &str) -> &Json {
        if self.is_null() {
            return self;
        }
        self.members().get(key).unwrap_or(&Json::Null)
    }
}

impl Index<usize> for Json {
    type Output = Json;

    fn index(&self, place: usize) -> &Json {
        &self.items()[place]
    }
}

pub fn quote(plain: &str) -> String {
    let escaped = plain.chars().map(|c| match c {
        '"' | '\\' | '\0'..='\x1f' => format!("\\u{:04x}", c as u32),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

struct Reader<'a>(Peekable<Chars<'a>>);

impl Reader<'_> {
    fn value(&mut self) -> Json {
        if self.skip('"') {
            return Json::Text(self.rest_of_string());
        }
        if self.skip('[') {
            let mut items = Vec::new();
            while !self.skip(']') {
                items.push(self.value());
            }
            return Json::Array(items);
        }
        if self.skip('{') {
            let mut members = BTreeMap::new();
            while self.skip('"') {
                members.insert(self.rest_of_string(), self.value());
            }
            self.skip('}');
            return Json::Object(members);
        }
        let letters = std::iter::from_fn(|| self.0.next_if(|&c| !",]} ".contains(c)));
        match letters.collect::<String>().as_str() {
            "null" => Json::Null,
            "true" => Json::Bool(true),
            "false" => Json::Bool(false),
            number => Json::Number(number.parse().unwrap()),
        }
    }

    /// Passes over spaces, commas and colons, and then over `wanted` if that is next.
    fn skip(&mut self, wanted: char) -> bool {
        while self.0.next_if(|&c| " \t,:".contains(c)).is_some() {}
        self.0.next_if_eq(&wanted).is_some()
    }

    fn rest_of_string(&mut self) -> String {
        let mut units = Vec::new();
        loop {
            match self.0.next().unwrap() {
                '"' => return String::from_utf16_lossy(&units),
                '\\' => units.push(self.escape()),
                c => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
            }
        }
    }

    fn escape(&mut self) -> u16 {
        match self.0.next().unwrap() {
            'u' => u16::from_str_radix(&self.0.by_ref().take(4).collect::<String>(), 16).unwrap(),
            'b' => 8,
            't' => 9,
            'n' => 10,
            'f' => 12,
            'r' => 13,
            c => c as u16,
        }
    }
}
