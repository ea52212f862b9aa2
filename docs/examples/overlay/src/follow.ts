// Follows one campaign over gRPC-Web, across dropped connections and restarts of the server.

import { ConnectError, createClient } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { ErrorInfoSchema } from "../gen/google/rpc/error_details_pb";
import type { Commit } from "../gen/longbox/v1/commit_pb";
import { HistoryService } from "../gen/longbox/v1/history_service_pb";
import { TableService } from "../gen/longbox/v1/table_service_pb";
import type { Table } from "../gen/longbox/v1/view_pb";

/** The reasons that waiting may cure. */
const PASSING = ["SHUTTING_DOWN", "STORE_UNAVAILABLE", "RATE_LIMITED", "TIMED_OUT"];
/** Three missed heartbeats. */
const SILENCE_MS = 45_000;
/** How many commits to look back for something to show at the start. */
const BACKLOG = 30;

export interface View {
  table(table: Table): void;
  /** Called once for each commit, in order. */
  commit(commit: Commit): void;
  /** Empty when all is well. */
  status(text: string): void;
}

/** Returns only when trying again will not help. The token says which campaign. */
export async function follow(server: string, token: string, view: View): Promise<void> {
  const transport = createGrpcWebTransport({ baseUrl: server });
  const tables = createClient(TableService, transport);
  const history = createClient(HistoryService, transport);
  const headers = { authorization: `Bearer ${token}` };
  let cursor: { revision: bigint; hash: string } | undefined;
  let pause = 250;

  for (;;) {
    const connection = new AbortController();
    const options = { headers, signal: connection.signal };
    const hangUp = connection.abort.bind(connection);
    let silence = setTimeout(hangUp, SILENCE_MS);

    const showTable = async () => {
      const { table } = await tables.getTable({}, options);
      if (!table) throw new Error("the reply has no table");
      view.table(table);
      return table;
    };

    try {
      let table = await showTable();
      if (!cursor) {
        const latest = { throughRevision: table.revision, newestFirst: true, pageSize: BACKLOG };
        const { commits } = await history.listCommits(latest, options);
        for (const commit of commits.reverse()) view.commit(commit);
        cursor = table;
      }

      const after = { afterRevision: cursor.revision, afterHash: cursor.hash };
      for await (const { item } of history.subscribe(after, options)) {
        clearTimeout(silence);
        silence = setTimeout(hangUp, SILENCE_MS);
        cursor = item.value ?? cursor;
        if (item.case === "caughtUp") {
          view.status("");
          pause = 250;
        } else if (item.case === "commit") {
          view.commit(item.value);
          // The server does the game's sums. One fetch covers every commit of a burst.
          if (item.value.revision > table.revision) table = await showTable();
        }
      }
    } catch (thrown) {
      // Only the server's refusals have an ErrorInfo. Without one it is the connection, or an
      // origin that is not allowed: a browser does not tell a page which.
      const error = ConnectError.from(thrown);
      const [info] = error.findDetails(ErrorInfoSchema);
      if (info && !PASSING.includes(info.reason)) {
        view.status(`${info.reason}: ${error.rawMessage}\n${info.metadata.hint ?? ""}`);
        return;
      }
      pause = Math.max(pause, Number(info?.metadata.retry_after_ms ?? 0));
    } finally {
      clearTimeout(silence);
      hangUp();
    }

    const advice = `Is it running with --allow-origin ${location.origin}?`;
    view.status(cursor ? "Reconnecting…" : `Cannot reach ${server}. ${advice}`);
    await new Promise((resolve) => setTimeout(resolve, pause));
    pause = Math.min(pause * 2, 5000);
  }
}
