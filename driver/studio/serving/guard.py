"""Answers only the studio's own page. Unpublished puzzles are secrets, from other sites too."""

from secrets import compare_digest, token_urlsafe

from aiohttp import web
from aiohttp.typedefs import Handler

ADDRESS = "127.0.0.1"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
# For a solve path's page, whose script is its own. It has no origin, so it can ask for nothing.
SANDBOX = {
    "Content-Security-Policy": "sandbox allow-scripts; default-src 'none'; "
    "script-src 'unsafe-inline'; style-src 'unsafe-inline'; frame-ancestors 'self'"
}
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Every path starts with the token. A cookie would be sent to the machine's other ports too."""

    def __init__(self, port: int) -> None:
        self.token = token_urlsafe(24)
        self.origin = f"http://{ADDRESS}:{port}"
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (ADDRESS, "localhost")}
        self._passes: set[str] = set()

    def single_use_address(self) -> str:
        """For a browser's command line, which the machine's other users can read."""
        self._passes.add(word := token_urlsafe(24))
        return f"{self.origin}/{word}/"

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        acts = request.method not in ("GET", "HEAD") or "Upgrade" in request.headers
        if host not in self._hosts or (origin != f"http://{host}" and (origin or acts)):
            raise web.HTTPForbidden(text="The studio answers only its own page.")
        word = "".join(request.rel_url.raw_parts[1:2])
        if word in self._passes:
            self._passes.remove(word)
            raise web.HTTPSeeOther(f"/{self.token}/")
        if not compare_digest(word.encode(errors="replace"), self.token.encode()):
            raise web.HTTPForbidden(text="Open the address that `pzc studio` printed.")
        return await handler(request)


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
