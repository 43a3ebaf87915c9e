package dev.sluice.nodes.network.remote;

import dev.sluice.api.remote.FileServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.keyverifier.DefaultKnownHostsServerKeyVerifier;
import org.apache.sshd.client.keyverifier.RejectAllServerKeyVerifier;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.cipher.BuiltinCiphers;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.common.signature.Signature;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.sftp.client.SftpClientFactory;

/** Opens an SFTP session with a server that it knows. */
final class SftpLogin {
  /** Room for a download to go on while the last part is worked on. */
  private static final long WINDOW_BYTES = 4 << 20;

  private final SftpConnection settings;
  private final Location location;

  /** The fingerprints that were refused, by the type of key, in the order shown. */
  private final Map<String, String> unknownKeys =
      Collections.synchronizedMap(new LinkedHashMap<>());

  private volatile boolean isTrusted;

  private SftpLogin(SftpConnection settings) {
    this.settings = settings;
    this.location = Location.parse(settings.url());
  }

  static FileServer open(SftpConnection settings, Path home) throws IOException {
    SftpLogin login = new SftpLogin(settings);
    Iterable<KeyPair> keys =
        settings.key() == null ? List.of() : login.keysIn(home, settings.key());
    return login.open(keys);
  }

  /** A server has keys of several types and shows one, which need not be the one that is known. */
  private FileServer open(Iterable<KeyPair> keys) throws IOException {
    while (true) {
      int refusedBefore = unknownKeys.size();
      SshClient client = client();
      client.start();
      try {
        return new Sftp(
            client,
            SftpClientFactory.instance().createSftpClient(logIn(client, keys)),
            location,
            settings.timeout());
      } catch (IOException e) {
        client.stop();
        if (unknownKeys.size() == refusedBefore) {
          throw explain(e);
        }
      }
    }
  }

  /** Ed25519 comes first, so that an error gives the fingerprint that OpenSSH's client shows. */
  private int rankOf(NamedFactory<Signature> algorithm) {
    String type = KeyUtils.getCanonicalKeyType(algorithm.getName());
    if (unknownKeys.containsKey(type)) {
      return 2;
    }
    return type.equals(KeyPairProvider.SSH_ED25519) ? 0 : 1;
  }

  private Iterable<KeyPair> keysIn(Path home, String file) throws IOException {
    String problem = "the key " + file + " cannot be read. Check the file and its passphrase";
    try (InputStream in = Files.newInputStream(home.resolve(file))) {
      Iterable<KeyPair> keys =
          SecurityUtils.loadKeyPairIdentities(
              null, NamedResource.ofName(file), in, FilePasswordProvider.of(settings.passphrase()));
      if (keys != null) {
        return keys;
      }
    } catch (GeneralSecurityException | IOException e) {
      throw new IOException(problem, e);
    }
    throw new IOException(problem);
  }

  private SshClient client() {
    SshClient client = SshClient.setUpDefaultClient();
    // The settings say everything, whoever runs Sluice.
    client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
    client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
    client.setServerKeyVerifier(this::isKnown);
    client.setSignatureFactories(
        ClientBuilder.setUpDefaultSignatureFactories(true).stream()
            .sorted(Comparator.comparingInt(this::rankOf))
            .toList());
    // The library prefers ChaCha20, for which the processor has no instructions.
    client.setCipherFactories(
        List.of(
            BuiltinCiphers.aes128gcm,
            BuiltinCiphers.aes256gcm,
            BuiltinCiphers.aes128ctr,
            BuiltinCiphers.aes192ctr,
            BuiltinCiphers.aes256ctr,
            BuiltinCiphers.cc20p1305_openssh));
    CoreModuleProperties.NIO_WORKERS.set(client, 1);
    // Requests are small, and would otherwise wait for the server to acknowledge the one before.
    CoreModuleProperties.TCP_NODELAY.set(client, true);
    CoreModuleProperties.WINDOW_SIZE.set(client, WINDOW_BYTES);
    // It bounds each wait for an answer. Heartbeats keep a session that only waits for Sluice.
    CoreModuleProperties.IDLE_TIMEOUT.set(client, settings.timeout());
    CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, settings.timeout().dividedBy(3));
    CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, 3);
    return client;
  }

  private boolean isKnown(ClientSession session, SocketAddress address, PublicKey key) {
    String fingerprint = KeyUtils.getFingerPrint(key);
    boolean known =
        settings.hostKey().isEmpty()
            ? new DefaultKnownHostsServerKeyVerifier(RejectAllServerKeyVerifier.INSTANCE)
                .verifyServerKey(session, address, key)
            : settings.hostKey().contains(fingerprint);
    isTrusted = known;
    if (!known) {
      unknownKeys.putIfAbsent(KeyUtils.getCanonicalKeyType(KeyUtils.getKeyType(key)), fingerprint);
    }
    return known;
  }

  private ClientSession logIn(SshClient client, Iterable<KeyPair> keys) throws IOException {
    ClientSession session =
        client
            .connect(settings.user(), location.host(), location.portOr(22))
            .verify(settings.timeout())
            .getSession();
    keys.forEach(session::addPublicKeyIdentity);
    if (settings.password() != null) {
      session.addPasswordIdentity(settings.password());
    }
    session.auth().verify(settings.timeout());
    return session;
  }

  private IOException explain(IOException cause) {
    if (!isTrusted && !unknownKeys.isEmpty()) {
      return new IOException(
          "the key of %s is %s. If its owner confirms the fingerprint, add hostKey: \"%s\" to the connection"
              .formatted(
                  location.host(),
                  settings.hostKey().isEmpty() ? "unknown" : "not the one in hostKey",
                  unknownKeys.values().iterator().next()),
          cause);
    }
    boolean refused =
        cause instanceof SshException ssh
            && ssh.getDisconnectCode()
                == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE;
    return refused
        ? new IOException("the server refuses the login. Check user, password and key", cause)
        : location.unreachable(cause);
  }
}
