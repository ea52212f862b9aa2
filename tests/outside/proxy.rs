//! An HTTP proxy that misbehaves to order, between a browser and a test's server.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;

use crate::eventually;
use crate::harness::Server;

pub const BAD_GATEWAY: &str = "HTTP/1.0 502 Bad Gateway\r\n\r\n<h1>Bad Gateway</h1>";

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    /// The request waits until the fault is lifted.
    Delay,
    /// The server answers, and the browser gets this instead.
    Replace(&'static str),
    /// No part of the reply is passed on until it has ended.
    Buffer,
    /// The connection is cut just before this text in the reply.
    CutBefore(&'static str),
}

#[derive(Default)]
struct Orders {
    /// Each for the requests whose first line has that text.
    faults: Vec<(&'static str, Fault)>,
    /// Every request so far, whole.
    requests: Vec<String>,
    is_closed: bool,
}

impl Orders {
    fn fault_for(&self, request: &str) -> Option<Fault> {
        let first_line = request.lines().next()?;
        let order = (self.faults.iter()).find(|(route, _)| first_line.contains(route));
        order.map(|(_, fault)| *fault)
    }
}

#[derive(Default)]
struct Shared {
    orders: Mutex<Orders>,
    changed: Condvar,
}

/// It has threads of its own, since tests block on the command line. It stops when dropped.
pub struct Proxy {
    pub url: String,
    shared: Arc<Shared>,
}

impl Proxy {
    pub fn before(server: &Server) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            shared: Arc::default(),
        };
        let (shared, server) = (Arc::clone(&proxy.shared), server.url.replace("http://", ""));
        thread::spawn(move || {
            let is_open = |_: &TcpStream| !shared.orders.lock().unwrap().is_closed;
            for browser in listener.incoming().flatten().take_while(is_open) {
                let (shared, server) = (Arc::clone(&shared), server.clone());
                thread::spawn(move || {
                    // Either end may hang up at any time.
                    let _ = relay(&browser, &server, &shared);
                    let _ = browser.shutdown(Shutdown::Both);
                });
            }
        });
        proxy
    }

    pub fn set(&self, route: &'static str, fault: Fault) {
        self.change(|orders| orders.faults.insert(0, (route, fault)));
    }

    pub fn lift(&self, route: &str) {
        self.change(|orders| orders.faults.retain(|(faulty, _)| *faulty != route));
    }

    /// Waits for a request that has `text`, in its head or its body.
    pub async fn gets(&self, text: &str) {
        let all = async || self.shared.orders.lock().unwrap().requests.join("\n");
        eventually(text, all, |requests| requests.contains(text)).await;
    }

    /// How many requests have had `text`.
    pub fn count(&self, text: &str) -> usize {
        let requests = &self.shared.orders.lock().unwrap().requests;
        requests.iter().filter(|one| one.contains(text)).count()
    }

    fn change(&self, change: impl FnOnce(&mut Orders)) {
        change(&mut self.shared.orders.lock().unwrap());
        self.shared.changed.notify_all();
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.change(|orders| (orders.faults, orders.is_closed) = (Vec::new(), true));
        // Wakes the listener.
        let _ = TcpStream::connect(self.url.replace("http://", ""));
    }
}

/// One request, as HTTP/1.0 without keep-alive, so that its reply is plain bytes up to the close.
fn read_request(browser: &TcpStream) -> io::Result<String> {
    let (mut browser, mut request, mut length) = (BufReader::new(browser), String::new(), 0);
    while !request.ends_with("\r\n\r\n") {
        let mut line = String::new();
        if browser.read_line(&mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        match line.to_lowercase().split_once(':') {
            Some(("connection", _)) => continue,
            Some(("content-length", value)) => length = value.trim().parse().unwrap(),
            _ => {}
        }
        request += &line;
    }
    browser.take(length).read_to_string(&mut request)?;
    Ok(request.replacen("HTTP/1.1", "HTTP/1.0", 1))
}

fn relay(mut browser: &TcpStream, server: &str, shared: &Shared) -> io::Result<()> {
    let request = read_request(browser)?;
    let fault = {
        let mut orders = shared.orders.lock().unwrap();
        orders.requests.push(request.clone());
        let is_delayed = |orders: &mut Orders| orders.fault_for(&request) == Some(Fault::Delay);
        let orders = shared.changed.wait_while(orders, is_delayed).unwrap();
        orders.fault_for(&request)
    };
    let mut server = TcpStream::connect(server)?;
    server.write_all(request.as_bytes())?;
    if let Some(Fault::Buffer | Fault::Replace(_)) = fault {
        let mut reply = Vec::new();
        server.read_to_end(&mut reply)?;
        return match fault {
            Some(Fault::Replace(other)) => browser.write_all(other.as_bytes()),
            _ => browser.write_all(&reply),
        };
    }
    let (mut server, mut line) = (BufReader::new(server), String::new());
    while server.read_line(&mut line)? > 0 {
        // Asked for each line, so that a stream that is already open can be cut.
        match shared.orders.lock().unwrap().fault_for(&request) {
            Some(Fault::CutBefore(text)) if line.contains(text) => break,
            _ => {}
        }
        browser.write_all(std::mem::take(&mut line).as_bytes())?;
    }
    Ok(())
}
