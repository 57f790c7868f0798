"""Just enough of the Hugging Face Hub, on loopback, to push a model or a dataset, and to load a model again."""

import base64
import hashlib
import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlparse


class MockHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.commits = {}  # For each repository, its files after each commit, on any branch.
        self.large_files = {}  # By their digests.
        self.branches = {}  # For each repository and branch, how many commits it had at that branch's last.

    def commit(self, repository, added, branch="main"):
        files = self.files(repository, branch) | added
        self.commits.setdefault(repository, []).append(files)
        self.branches[repository, branch] = len(self.commits[repository])
        return self.sha(repository, branch)

    def files(self, repository, revision="main"):
        return [{}, *self.commits.get(repository, [])][int(self.sha(repository, revision), 16)]

    def sha(self, repository, revision="main"):
        if re.fullmatch("[0-9a-f]{40}", revision) and int(revision, 16) <= len(self.commits.get(repository, [])):
            return revision
        return f"{({(repository, 'main'): 0} | self.branches)[repository, revision]:040x}"


def knows_revisions(respond):
    def guarded(self):
        try:
            respond(self)
        except KeyError:
            self.answer({"error": "Revision Not Found"}, 404, **{"X-Error-Code": "RevisionNotFound"})

    return guarded


class Handler(BaseHTTPRequestHandler):
    @knows_revisions
    def do_POST(self):
        hub, path = self.server, self.repository_path()
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if path.startswith("/api/models/forbidden/"):
            return self.answer({"error": "no write access"}, 403)
        if path == "/api/repos/create":
            request = json.loads(body)
            if request["organization"] == "locked":
                return self.answer({"error": "invalid token"}, 401)
            request["organization"] = request["organization"] or "me"
            if request["organization"] == "dropped":
                return None  # The connection closes with no answer.
            return self.answer({"url": f"{hub.url}/{request['organization']}/{request['name']}"})
        if path.endswith(".git/info/lfs/objects/batch"):
            wanted = json.loads(body)["objects"]
            offers = [one | {"actions": {"upload": {"href": f"{hub.url}/lfs/{one['oid']}"}}} for one in wanted]
            return self.answer({"transfer": "basic", "objects": offers})
        if match := re.fullmatch(r"/api/models/(.+)/branch/(.+)", path):
            hub.branches.setdefault(match.groups(), int(hub.sha(match[1]), 16))
        elif match := re.fullmatch(r"/api/models/(.+)/preupload/(.+)", path):
            hub.sha(*match.groups())
            names = [file["path"] for file in json.loads(body)["files"]]
            modes = {name: "lfs" if name.endswith(".parquet") else "regular" for name in names}
            return self.answer({"files": [{"path": n, "uploadMode": modes[n], "shouldIgnore": False} for n in names]})
        elif match := re.fullmatch(r"/api/models/(.+)/commit/(.+)", path):
            entries = [
                entry["value"] for entry in map(json.loads, body.splitlines()) if entry["key"] in ("file", "lfsFile")
            ]
            added = {
                e["path"]: hub.large_files[e["oid"]] if "oid" in e else base64.b64decode(e["content"]) for e in entries
            }
            sha = hub.commit(match[1], added, match[2])
            return self.answer({"commitUrl": f"{hub.url}/{match[1]}/commit/{sha}", "commitOid": sha})
        return self.answer({})

    @knows_revisions
    def do_GET(self):
        hub, path = self.server, unquote(self.repository_path())
        if path == "/api/whoami-v2":
            return self.answer({"name": "me"})
        if re.fullmatch("/api/models/(locked/.*|[^/]+)", path):  # A name with no owner must first be created.
            return self.answer({}, 404, **{"X-Error-Code": "RepoNotFound"})
        if match := re.fullmatch(r"/([^/]+/[^/]+)/resolve/([^/]+)/(.+)", path):
            content, commit = (
                hub.files(match[1], match[2]).get(match[3]),
                {"X-Repo-Commit": hub.sha(match[1], match[2])},
            )
            if content is not None:
                return self.answer(content, ETag=hashlib.sha1(content).hexdigest(), **commit)
            return self.answer({}, 404, **commit, **{"X-Error-Code": "EntryNotFound"})
        if match := re.fullmatch(r"/api/models/([^/]+/[^/]+)/tree/([^/]+)", path):
            files = hub.files(*match.groups()).items()
            return self.answer(
                [{"type": "file", "path": n, "size": len(c), "oid": hashlib.sha1(c).hexdigest()} for n, c in files]
            )
        if match := re.fullmatch(r"/api/models/([^/]+/[^/]+)(?:/revision/(.*))?", path):
            siblings = [{"rfilename": name} for name in hub.files(*match.groups("main"))]
            return self.answer({"id": match[1], "sha": hub.sha(*match.groups("main")), "siblings": siblings})
        return self.answer({}, 404, **{"X-Error-Code": "EntryNotFound"})

    do_HEAD = do_GET

    def do_PUT(self):
        self.server.large_files[self.path.removeprefix("/lfs/")] = self.rfile.read(int(self.headers["Content-Length"]))
        self.answer({})

    def repository_path(self):
        """Datasets are kept as models are."""
        return re.sub("^/api/datasets/", "/api/models/", urlparse(self.path).path).removeprefix("/datasets")

    def answer(self, content, status=200, **headers):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass
