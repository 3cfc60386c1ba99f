//! `stormglass sidecar`: every command as JSON-RPC 2.0 on standard input and output. See docs/sidecar.md.

mod framing;
mod methods;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Result, bail};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use stormglass_harness::{Cancelled, Observer, Runs};

use crate::device::Sessions;
use crate::{Outcome, STACK_BYTES};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const INTERNAL_ERROR: i32 = -32603;
const NOT_INITIALIZED: i32 = -32002;
const CANCELLED: i32 = -32800;
const FAILED: i32 = -32803;

const PAUSE: Duration = Duration::from_millis(20);
/// How long requests get to wind up once the pipe has closed.
const GRACE: Duration = Duration::from_secs(5);

struct Server {
    sessions: Mutex<Sessions>,
    runs: Runs,
    /// The cancel flag of each request in progress, by the JSON text of its id.
    pending: Mutex<HashMap<String, Arc<AtomicBool>>>,
}

/// A request in progress. Each has a thread of its own.
pub struct Call {
    id: Value,
    params: Value,
    cancelled: Arc<AtomicBool>,
    server: Arc<Server>,
}

#[derive(Debug, thiserror::Error)]
#[error("invalid params: {0}")]
struct InvalidParams(serde_json::Error);

pub fn run() -> Result<Outcome> {
    let sessions = Sessions::default();
    let server = Arc::new(Server { runs: sessions.runs(), sessions: Mutex::new(sessions), pending: Mutex::default() });
    let (mut input, mut is_initialized) = (framing::Reader::new(io::stdin().lock()), false);
    while let Some(frame) = input.read()? {
        match frame.and_then(|body| serde_json::from_slice(&body).map_err(|error| format!("not JSON: {error}"))) {
            Ok(message) => server.receive(message, &mut is_initialized),
            Err(why) => refuse(&Value::Null, PARSE_ERROR, &why),
        }
    }
    server.pending().values().for_each(|flag| flag.store(true, Ordering::Relaxed));
    let start = Instant::now();
    while !server.pending().is_empty() && start.elapsed() < GRACE {
        thread::sleep(PAUSE);
    }
    // If a request still holds the session, the worker ends itself when this process has gone.
    if let Ok(mut sessions) = server.sessions.try_lock() {
        *sessions = Sessions::default();
    }
    Ok(Outcome::Passed)
}

impl Server {
    fn pending(&self) -> MutexGuard<'_, HashMap<String, Arc<AtomicBool>>> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn receive(self: &Arc<Self>, message: Value, is_initialized: &mut bool) {
        let id = message.get("id").filter(|id| id.is_string() || id.is_number());
        let is_valid = message["jsonrpc"] == "2.0" && id.is_some() == message.get("id").is_some();
        let Some(name) = message["method"].as_str().filter(|_| is_valid) else {
            let why = "a request is an object with \"jsonrpc\": \"2.0\", a method, and a number or string as its id";
            return refuse(id.unwrap_or(&Value::Null), INVALID_REQUEST, why);
        };
        let params = message.get("params").filter(|it| !it.is_null()).cloned().unwrap_or_else(|| json!({}));
        let Some(id) = id else {
            if let Some(flag) = self.pending().get(&params["id"].to_string()).filter(|_| name == "$/cancelRequest") {
                flag.store(true, Ordering::Relaxed);
            }
            return;
        };
        let call = Call { id: id.clone(), params, cancelled: Arc::default(), server: self.clone() };
        match methods::METHODS.iter().find(|(known, _)| *known == name) {
            None if name == "initialize" => {
                let answer = methods::initialize(&call);
                *is_initialized |= answer.is_ok();
                respond(id, answer);
            }
            None => refuse(id, METHOD_NOT_FOUND, &format!("there is no method `{name}`")),
            Some(_) if !*is_initialized => refuse(id, NOT_INITIALIZED, "call `initialize` first"),
            Some(_) if self.pending().contains_key(&id.to_string()) => refuse(id, INVALID_REQUEST, "this id is in use"),
            Some(&(_, method)) => call.start(method),
        }
    }
}

impl Call {
    fn start(self, method: methods::Method) {
        let (id, server) = (self.id.clone(), self.server.clone());
        server.pending().insert(id.to_string(), self.cancelled.clone());
        let serve = move || {
            let answer = catch_unwind(AssertUnwindSafe(|| method(&self)));
            // Under the lock, the id is free by the time that the client reads the answer, and the server cannot exit
            // before it is written.
            let mut pending = self.server.pending();
            pending.remove(&self.id.to_string());
            match answer {
                Ok(answer) => respond(&self.id, answer),
                Err(_) => refuse(&self.id, INTERNAL_ERROR, "Stormglass failed; its standard error says where"),
            }
        };
        if let Err(error) = thread::Builder::new().stack_size(STACK_BYTES).spawn(serve) {
            server.pending().remove(&id.to_string());
            refuse(&id, INTERNAL_ERROR, &format!("cannot start a thread: {error}"));
        }
    }

    /// Reads the params as one of the structs that they hold the fields of.
    pub fn params<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(T::deserialize(&self.params).map_err(InvalidParams)?)
    }

    /// Sends a notification about this request, with one more field.
    pub fn notify(&self, method: &str, field: &str, value: impl serde::Serialize) {
        send(&json!({ "jsonrpc": "2.0", "method": method, "params": { "id": self.id, field: value } }));
    }

    /// Requests that use the device take turns.
    pub fn sessions(&self) -> Result<MutexGuard<'_, Sessions>> {
        loop {
            match self.server.sessions.try_lock() {
                Ok(sessions) => return Ok(sessions),
                Err(TryLockError::Poisoned(sessions)) => return Ok(sessions.into_inner()),
                Err(TryLockError::WouldBlock) if self.is_cancelled() => bail!(Cancelled),
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
            }
        }
    }
}

impl Observer for Call {
    fn progress(&self, message: &str) {
        self.notify("$/progress", "message", message);
    }

    fn output(&self, text: &str) {
        self.notify("$/output", "text", text);
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

fn respond(id: &Value, answer: Result<Value>) {
    match answer {
        Ok(result) => send(&json!({ "jsonrpc": "2.0", "id": id, "result": result })),
        Err(error) if error.is::<Cancelled>() => refuse(id, CANCELLED, "cancelled"),
        Err(error) => {
            refuse(id, if error.is::<InvalidParams>() { INVALID_PARAMS } else { FAILED }, &format!("{error:#}"))
        }
    }
}

fn refuse(id: &Value, code: i32, message: &str) {
    send(&json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } }));
}

fn send(message: &Value) {
    // A client that has gone has closed our input too, which ends the server.
    framing::write(&mut io::stdout().lock(), &message.to_string()).ok();
}
