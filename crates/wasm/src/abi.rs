//! Exports that need no import, for the JVM and wasmtime.
//!
//! The host writes a request where [`stormglass_buffer`] says and calls [`stormglass_call`]. That returns the address
//! of a reply: a little-endian `u32` length and then that many bytes, valid until the next call. After a trap, the
//! host may call [`stormglass_last_panic`] and must then drop the instance.

use std::cell::RefCell;
use std::sync::Once;

use stormglass_analysis::Workspace;

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::new(Workspace::new());
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static REPLY: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Makes room for an input of `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn stormglass_buffer(length: usize) -> *mut u8 {
    // A panic only traps, so its message has to be kept for the host.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| std::panic::set_hook(Box::new(|panic| PANIC.set(panic.to_string()))));
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(|input| input.as_mut_ptr())
}

/// Answers the request in the buffer.
#[unsafe(no_mangle)]
pub extern "C" fn stormglass_call() -> *const u8 {
    reply(&WORKSPACE.with_borrow_mut(|workspace| crate::answer_json(workspace, &INPUT.take())))
}

/// Replies with the message and place of the panic that caused a trap. It is empty if there was none.
#[unsafe(no_mangle)]
pub extern "C" fn stormglass_last_panic() -> *const u8 {
    reply(PANIC.take().as_bytes())
}

/// Parses the Java in the buffer and does nothing more, as the yardstick of benchmarks. Replies with its node count.
#[unsafe(no_mangle)]
pub extern "C" fn stormglass_parse_only() -> *const u8 {
    let nodes = stormglass_syntax::parse_whole_file(&String::from_utf8(INPUT.take()).unwrap_or_default());
    reply(nodes.to_string().as_bytes())
}

fn reply(bytes: &[u8]) -> *const u8 {
    REPLY.set([&(bytes.len() as u32).to_le_bytes(), bytes].concat());
    REPLY.with_borrow(|reply| reply.as_ptr())
}
