//! Accepting connections, up to a limit.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroUsize;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::extract::Request;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio_stream::{Stream, StreamExt};
use tonic::transport::server::{Connected, TcpIncoming, TlsConnectInfo};

/// All that can be said before a request is read. A gRPC client sees the connection close.
const REFUSAL: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\nThe server has too many connections. Try again in a moment.\n";

/// Those that are open.
pub struct Connections {
    open: Mutex<Open>,
    most: usize,
}

#[derive(Default)]
struct Open {
    all: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// Counts until it is dropped.
pub struct Connection {
    stream: TcpStream,
    address: IpAddr,
    among: Arc<Connections>,
}

impl Connections {
    pub fn new(most: NonZeroUsize) -> Self {
        Self {
            open: Mutex::default(),
            most: most.get(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Open> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self) -> usize {
        self.lock().all
    }

    /// The connections that there is room for.
    pub fn admit(
        self: Arc<Self>,
        mut incoming: TcpIncoming,
    ) -> impl Stream<Item = io::Result<Connection>> {
        async_stream::stream! {
            while let Some(accepted) = incoming.next().await {
                match accepted {
                    Ok(stream) => if let Some(connection) = self.count_in(stream) { yield Ok(connection) },
                    Err(error) => {
                        // Such as too many open files, which trying again at once would only spin on.
                        tracing::warn!(%error, "cannot accept a connection");
                        tokio::time::sleep(Duration::from_millis(100)).await;
                    }
                }
            }
        }
    }

    fn count_in(self: &Arc<Self>, stream: TcpStream) -> Option<Connection> {
        let (address, mut open) = (stream.peer_addr().ok()?.ip().to_canonical(), self.lock());
        // A proxy on this machine stands for everyone.
        let share = if address.is_loopback() {
            self.most
        } else {
            self.most.div_ceil(10)
        };
        if open.all >= self.most
            || open
                .by_address
                .get(&address)
                .is_some_and(|&theirs| theirs >= share)
        {
            let _ = stream
                .into_std()
                .and_then(|mut stream| io::Write::write(&mut stream, REFUSAL));
            return None;
        }
        open.all += 1;
        *open.by_address.entry(address).or_default() += 1;
        Some(Connection {
            stream,
            address,
            among: Arc::clone(self),
        })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let mut open = self.among.lock();
        open.all -= 1;
        if let Some(theirs @ 2..) = open.by_address.remove(&self.address) {
            open.by_address.insert(self.address, theirs - 1);
        }
    }
}

/// Makes sure that a request has its caller's `IpAddr`, which tonic wraps up for TLS.
pub async fn note_address(mut request: Request) -> Request {
    let extensions = request.extensions_mut();
    let wrapped = extensions
        .get::<TlsConnectInfo<IpAddr>>()
        .map(|tls| *tls.get_ref());
    extensions.get_or_insert(wrapped.unwrap_or(Ipv4Addr::UNSPECIFIED.into()));
    request
}

impl Connected for Connection {
    type ConnectInfo = IpAddr;

    fn connect_info(&self) -> IpAddr {
        self.address
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
