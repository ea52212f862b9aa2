//! Accepting connections, up to a limit.

use std::collections::HashMap;
use std::io;
use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;
use tokio_stream::{Stream, StreamExt};
use tonic::transport::server::{Connected, TcpIncoming};

use crate::forwarded::TrustedProxies;

/// All that can be said before a request is read. A gRPC client sees the connection close.
const REFUSAL: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\nThe server has too many connections. Try again in a moment.\n";

/// Those that are open.
pub struct Connections {
    open: Mutex<Open>,
    most: usize,
    proxies: TrustedProxies,
}

#[derive(Default)]
struct Open {
    all: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// Each request on it has its peer's `IpAddr` as an extension.
pub struct Connection {
    stream: Box<dyn Socket>,
    counted: Counted,
}

/// With TLS or without.
trait Socket: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Socket for T {}

/// Counts as an open connection until it is dropped.
struct Counted {
    address: IpAddr,
    among: Arc<Connections>,
}

impl Connections {
    pub fn new(most: NonZeroUsize, proxies: TrustedProxies) -> Self {
        Self {
            open: Mutex::default(),
            most: most.get(),
            proxies,
        }
    }

    fn lock(&self) -> MutexGuard<'_, Open> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self) -> usize {
        self.lock().all
    }

    /// The connections that there is room for.
    pub fn admit(self: Arc<Self>, mut incoming: TcpIncoming) -> impl Stream<Item = Connection> {
        async_stream::stream! {
            while let Some(accepted) = incoming.next().await {
                match accepted {
                    Ok(stream) => if let Some(connection) = self.count_in(stream) { yield connection },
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
        // A proxy stands for everyone, and what is on this machine may be one.
        let share = if address.is_loopback() || self.proxies.contains(address) {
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
            stream: Box::new(stream),
            counted: Counted {
                address,
                among: Arc::clone(self),
            },
        })
    }
}

impl Connection {
    /// The same connection, after a TLS handshake.
    pub async fn encrypt(self, acceptor: &TlsAcceptor) -> io::Result<Self> {
        Ok(Self {
            stream: Box::new(acceptor.accept(self.stream).await?),
            counted: self.counted,
        })
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        let mut open = self.among.lock();
        open.all -= 1;
        if let Some(theirs @ 2..) = open.by_address.remove(&self.address) {
            open.by_address.insert(self.address, theirs - 1);
        }
    }
}

impl Connected for Connection {
    type ConnectInfo = IpAddr;

    fn connect_info(&self) -> IpAddr {
        self.counted.address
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

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        pieces: &[io::IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write_vectored(cx, pieces)
    }

    /// Otherwise h2 sends a frame's header and its data as two packets.
    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
