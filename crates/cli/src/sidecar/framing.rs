//! Messages framed by `Content-Length`. The crates that do this allocate whatever length a header claims, and give up
//! on the stream after a bad one.

use std::io::{self, BufRead, Read, Write};

const MOST_BYTES: u64 = 16 << 20;
const LONGEST_HEADER: u64 = 8 << 10;

/// The next body, or why there is none. `None` is the end of the stream.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Vec<u8>, String>>> {
    let (mut length, mut has_headers) = (None, false);
    loop {
        let mut line = Vec::new();
        if input.take(LONGEST_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // The rest of a body whose length was wrong can come first on the line.
        match line.rsplit_once("content-length:") {
            Some((_, value)) => length = Some(value.trim().to_owned()),
            None if line.trim().is_empty() && has_headers => break,
            None if line.trim().is_empty() => continue,
            None if line.split_once(':').is_some_and(|(name, _)| is_header_name(name)) => {}
            None => return Ok(Some(Err("a message must begin with a Content-Length header".to_owned()))),
        }
        has_headers = true;
    }
    let mut body = Vec::new();
    Ok(match length.and_then(|text| text.parse().ok()) {
        None => Some(Err("the Content-Length header is missing or is not a number".to_owned())),
        Some(length) if length > MOST_BYTES => Some(Err(format!("a message may have at most {MOST_BYTES} bytes"))),
        Some(length) => (input.take(length).read_to_end(&mut body)? as u64 == length).then_some(Ok(body)),
    })
}

fn is_header_name(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

pub fn write(output: &mut impl Write, body: &str) -> io::Result<()> {
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
