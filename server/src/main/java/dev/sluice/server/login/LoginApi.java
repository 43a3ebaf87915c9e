package dev.sluice.server.login;

import dev.sluice.api.LogLevel;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.log.LogLine;
import dev.sluice.server.access.Accounts;
import dev.sluice.server.access.Gate;
import dev.sluice.server.access.Token;
import dev.sluice.server.access.User;
import dev.sluice.server.access.Users;
import dev.sluice.server.web.Access;
import dev.sluice.server.web.Call;
import dev.sluice.server.web.Endpoints;
import dev.sluice.server.web.Reply;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** Gives tokens for passwords, by the calls that Node-RED's editor and clients make. */
public final class LoginApi {
  private static final Duration LOGIN_LIFE = Duration.ofDays(7);
  private static final Duration BROWSER_LIFE = Duration.ofDays(365);
  private static final String BROWSER_COOKIE = "sluice-browser";
  private static final String LOGO = "sluice/editor/files/logo.svg";
  private static final int IPV6_NETWORK_BYTES = 8;

  private final Accounts accounts;
  private final Gate gate;
  private final Consumer<LogLine> log;
  private final OneTimePassword oneTimePassword;
  private final Penalties penalties;
  private final Lane strangers = new Lane();

  /** Browsers in which the user has logged in before do not queue behind those who guess. */
  private final Lane acquaintances = new Lane();

  public LoginApi(Accounts accounts, Gate gate, Clock clock, Consumer<LogLine> log) {
    this.accounts = accounts;
    this.gate = gate;
    this.log = log;
    this.oneTimePassword = new OneTimePassword(accounts.users());
    this.penalties = new Penalties(clock);
  }

  /** A password for one login of "admin", if no admin has one. */
  public @Nullable String offerOneTimePassword() {
    return oneTimePassword.offer();
  }

  public void addTo(Endpoints endpoints) {
    endpoints.add("GET", "/auth/login", Access.PUBLIC, call -> prompts());
    endpoints.add("POST", "/auth/token", Access.PUBLIC, this::logIn);
    endpoints.add("POST", "/auth/revoke", Access.PUBLIC, this::revoke);
    endpoints.add("GET", "/auth/user", this::describeUser);
  }

  private Reply prompts() {
    if (!gate.demandsLogin()) {
      return Reply.json(Map.of());
    }
    List<Map<String, String>> prompts = new ArrayList<>();
    prompts.add(prompt("username", "text", "user.username"));
    if (oneTimePassword.isOffered()) {
      prompts.add(prompt("password", "password", "One-time password"));
      prompts.add(prompt("new_password", "password", "New password, of 8 characters or more"));
    } else {
      prompts.add(prompt("password", "password", "user.password"));
    }
    return Reply.json(Map.of("type", "credentials", "prompts", prompts, "image", LOGO));
  }

  private static Map<String, String> prompt(String id, String type, String label) {
    return Map.of("id", id, "type", type, "label", label);
  }

  private Reply logIn(Call call) {
    String name = field(call, "username");
    Token browser = knownBrowser(call, name);
    String client = browser == null ? networkOf(call) : browser.id();
    Duration wait = penalties.charge(client);
    if (!wait.isZero()) {
      return tooMany(wait.toSeconds() + 1);
    }
    Lane lane = browser == null ? strangers : acquaintances;
    if (!lane.enter()) {
      penalties.refund(client);
      return tooMany(1);
    }
    User user;
    try {
      user = lane.check(() -> verify(name, call));
    } catch (InvalidFlowException badNewPassword) {
      penalties.refund(client);
      return error(400, "invalid_request", "New " + badNewPassword.getMessage());
    }
    if (user == null) {
      // The name is left out, as people type their password there by mistake.
      log.accept(new LogLine(LogLevel.WARN, "login", "Wrong password from " + addressOf(call)));
      return error(403, "invalid_grant", "The name or the password is wrong.");
    }
    penalties.refund(client);
    Reply reply = grant(user, call);
    return browser == null ? reply.with("Set-Cookie", browserCookie(user, call)) : reply;
  }

  private @Nullable User verify(String name, Call call) {
    String password = field(call, "password");
    User first = oneTimePassword.redeem(name, password, field(call, "new_password"));
    return first == null ? accounts.users().verify(name, password) : first;
  }

  private Reply grant(User user, Call call) {
    String from = "from " + addressOf(call);
    log.accept(new LogLine(LogLevel.INFO, "login", user.name() + " logged in " + from));
    String secret = accounts.tokens().issue(user, Token.Kind.LOGIN, from, LOGIN_LIFE);
    return Reply.json(
        Map.of(
            "access_token", secret, "expires_in", LOGIN_LIFE.toSeconds(), "token_type", "Bearer"));
  }

  private String browserCookie(User user, Call call) {
    String secret = accounts.tokens().issue(user, Token.Kind.BROWSER, "", BROWSER_LIFE);
    // With no Path, it is sent to auth/ alone, wherever a proxy has put that.
    return "%s=%s; Max-Age=%s; HttpOnly; SameSite=Strict%s"
        .formatted(
            BROWSER_COOKIE,
            secret,
            BROWSER_LIFE.toSeconds(),
            call.request().isSecure() ? "; Secure" : "");
  }

  private @Nullable Token knownBrowser(Call call, String name) {
    for (HttpCookie cookie : Request.getCookies(call.request())) {
      if (cookie.getName().equals(BROWSER_COOKIE)) {
        Token token = accounts.tokens().find(cookie.getValue());
        return token != null && token.user().name().equals(Users.fold(name)) ? token : null;
      }
    }
    return null;
  }

  private static InetAddress clientOf(Call call) {
    return ((InetSocketAddress) call.request().getConnectionMetaData().getRemoteSocketAddress())
        .getAddress();
  }

  private static String addressOf(Call call) {
    return clientOf(call).getHostAddress();
  }

  /** Under IPv6 one machine has a whole network of addresses. */
  private static String networkOf(Call call) {
    return clientOf(call) instanceof Inet6Address address
        ? HexFormat.of().formatHex(address.getAddress(), 0, IPV6_NETWORK_BYTES)
        : addressOf(call);
  }

  private Reply revoke(Call call) {
    gate.revoke(field(call, "token"));
    return Reply.json(Map.of());
  }

  private Reply describeUser(Call call) {
    User user = Objects.requireNonNull(call.user());
    return Reply.json(
        Map.of("name", user.name(), "role", user.role().toString(), "login", gate.demandsLogin()));
  }

  private static String field(Call call, String name) {
    return call.fields().get(name) instanceof String text ? text : "";
  }

  private static Reply tooMany(long seconds) {
    return error(429, "slow_down", "Too many tries. Wait " + seconds + " s.")
        .with("Retry-After", Long.toString(seconds));
  }

  /** An error as OAuth words it. */
  private static Reply error(int status, String code, String description) {
    return Reply.json(status, Map.of("error", code, "error_description", description));
  }
}
