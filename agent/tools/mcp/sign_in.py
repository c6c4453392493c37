"""OAuth: in the browser, or with a client's own credentials."""

import httpx2
from mcp.client.auth.extensions.client_credentials import SignedJWTParameters
from mcp.client.oauth import (
    AuthorizationRequiredError,
    Challenge,
    OAuthApp,
    RegisteredClient,
    ServerSettings,
    UserAuth,
    authorize_in_browser,
    client_credentials,
)

from agent.tools.mcp.callers import Callers
from agent.tools.mcp.config import McpError, ServerConfig
from agent.tools.mcp.tokens import TokenStore
from agent.workspace import Form


async def make_auth(name: str, config: ServerConfig, store: TokenStore, callers: Callers) -> httpx2.Auth | None:
    if "authorization" in map(str.lower, config.headers) or httpx2.URL(config.url).userinfo:
        return None

    async def visit(url: str) -> None:
        if await callers.ask(Form(name, f"Sign in to {httpx2.URL(config.url).host} in your browser.", {}, url)) is None:
            raise AuthorizationRequiredError

    async def sign_in(auth: UserAuth, challenge: Challenge | None) -> None:
        if not callers.can_ask:  # a browser never opens unasked
            raise AuthorizationRequiredError
        with callers.paused():
            await authorize_in_browser(auth, challenge, open_url=visit)

    def auth_with(settings: ServerSettings) -> UserAuth:
        app = OAuthApp(
            "Quire",
            store=store,
            authorization_handler=sign_in,
            client_metadata_url=options.get("clientmetadataurl"),
            server_settings={config.url: settings},
        )
        return app.auth(config.url, user_id="local")

    options = config.oauth
    issuer = options.get("issuer", "")
    if "clientid" in options and not issuer:
        issuer = (await auth_with(ServerSettings()).discover()).authorization_server.issuer
        if options.keys() & {"clientsecret", "privatekey"}:  # the server must not choose who gets these
            raise McpError(f'If you registered its client with {issuer}, add that under "oauth" as "issuer".')
    return auth_with(_settings(options, issuer))


def _settings(options: dict[str, str], issuer: str) -> ServerSettings:
    client = None
    if client_id := options.get("clientid"):
        signer = None
        if key := options.get("privatekey"):
            signer = SignedJWTParameters(
                issuer=client_id,
                subject=client_id,
                signing_key=key,
                signing_algorithm=options.get("algorithm", "RS256"),
            ).create_assertion_provider()
        secret = options.get("clientsecret")
        client = RegisteredClient(issuer=issuer, client_id=client_id, client_secret=secret, assertion_provider=signer)
    unattended = options.get("grant") == "client_credentials"
    scopes = options.get("scopes", "").split()
    return ServerSettings(
        client=client,
        grant=client_credentials if unattended else None,
        scopes=scopes if scopes or unattended else None,
        redirect_uri=options.get("redirecturi"),
        allow_fixed_redirect_uri=bool(options.keys() & {"redirecturi", "clientmetadataurl"}),
    )
