package member_test

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"sayso/test/testkit"
)

// signedPolicy returns an administrator's machine with a signed policy that denies a command, and its key.
func signedPolicy(t *testing.T) (administrator *testkit.Machine, key string) {
	administrator = testkit.New(t)
	administrator.Write("policy.json", `{"permission_grants": {"deny": ["bash prefix deploy production"]}}`)
	var draft struct{ Policy struct{ Key string } }
	testkit.Check(t, json.Unmarshal([]byte(administrator.Sayso("org", "init", "--json")), &draft))
	administrator.Sayso("org", "sign")
	return administrator, draft.Policy.Key
}

func expectJoinFails(t *testing.T, m *testkit.Machine, source, key, why string) {
	t.Helper()
	if result := m.Run("sayso", "org", "join", source, "--key", key); result.ExitCode == 0 || !strings.Contains(result.Stderr, why) {
		t.Fatalf("got %+v, want %q", result, why)
	}
}

func expectJoinBinds(t *testing.T, m *testkit.Machine, source, key string) {
	t.Helper()
	m.Sayso("org", "join", source, "--key", key)
	m.Sayso("org", "refresh")
	if verdict := m.Run("sayso", "check", "--json", "deploy production").Stdout; !strings.Contains(verdict, "denies") {
		t.Fatalf("the policy does not bind: %s", verdict)
	}
}

func TestAPolicyTravelsOverTLS(t *testing.T) {
	server := httptest.NewTLSServer(&testkit.PolicyHost{})
	defer server.Close()
	authority := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	trust := func(m *testkit.Machine) { m.Env = append(m.Env, "SSL_CERT_FILE="+m.Write("authority.pem", authority)) }
	source := server.URL + "/policy.json"

	administrator, key := signedPolicy(t)
	trust(administrator)
	administrator.Sayso("org", "publish", source)

	person := testkit.New(t)
	expectJoinFails(t, person, source, key, "certificate")
	trust(person)
	expectJoinBinds(t, person, source, key)
}

func TestAPolicyTravelsThroughGitOverSSH(t *testing.T) {
	administrator, key := signedPolicy(t)
	host := serveGitOverSSH(t, administrator)
	source := "git@forge:acme/policy.git"
	host.introduce(administrator, host.key.PublicKey())
	administrator.Sayso("org", "publish", source)

	person := testkit.New(t)
	impostor, _ := newSSHKey(t)
	host.introduce(person, impostor.PublicKey())
	expectJoinFails(t, person, source, key, "Host key verification failed")
	host.introduce(person, host.key.PublicKey())
	expectJoinBinds(t, person, source, key)
	expectJoinBinds(t, person, "ssh://git@forge/acme/policy.git#main:policy.json", key)
}

// sshHost serves one repository on loopback to the real git and ssh, for one key.
type sshHost struct {
	machine *testkit.Machine
	address *net.TCPAddr
	key     ssh.Signer
	// identity is the private key that it lets in.
	identity string
}

func newSSHKey(t *testing.T) (signer ssh.Signer, file string) {
	_, private, err := ed25519.GenerateKey(nil)
	testkit.Check(t, err)
	signer, err = ssh.NewSignerFromKey(private)
	testkit.Check(t, err)
	block, err := ssh.MarshalPrivateKey(private, "")
	testkit.Check(t, err)
	return signer, string(pem.EncodeToMemory(block))
}

func serveGitOverSSH(t *testing.T, machine *testkit.Machine) *sshHost {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Check(t, err)
	t.Cleanup(func() { listener.Close() })
	user, identity := newSSHKey(t)
	host := &sshHost{machine: machine, address: listener.Addr().(*net.TCPAddr), identity: identity}
	host.key, _ = newSSHKey(t)
	config := &ssh.ServerConfig{PublicKeyCallback: func(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
		if !bytes.Equal(key.Marshal(), user.PublicKey().Marshal()) {
			return nil, errors.New("unknown key")
		}
		return &ssh.Permissions{}, nil
	}}
	config.AddHostKey(host.key)
	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			go host.serve(connection, config)
		}
	}()
	return host
}

func (h *sshHost) serve(connection net.Conn, config *ssh.ServerConfig) {
	defer connection.Close()
	_, sessions, others, err := ssh.NewServerConn(connection, config)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(others)
	for session := range sessions {
		channel, requests, err := session.Accept()
		if err != nil {
			return
		}
		for request := range requests {
			request.Reply(request.Type == "exec", nil)
			if request.Type == "exec" {
				h.runGit(channel, bytes.Contains(request.Payload, []byte("git-receive-pack")))
			}
		}
	}
}

func (h *sshHost) runGit(channel ssh.Channel, receives bool) {
	defer channel.Close()
	service := "upload-pack"
	if receives {
		service = "receive-pack"
	}
	git := h.machine.Command("git", service, h.machine.Remote)
	git.Stdout, git.Stderr = channel, channel.Stderr()
	// With the channel as its input, Run would wait for the client to close it.
	input, _ := git.StdinPipe()
	go func() {
		io.Copy(input, channel)
		input.Close()
	}()
	git.Run()
	channel.SendRequest("exit-status", false, ssh.Marshal(struct{ Status uint32 }{uint32(git.ProcessState.ExitCode())}))
}

// introduce gives a machine's ssh the host under the name "forge", and the key to expect of it.
// It needs a file of its own, since ssh finds the real home whatever HOME says.
func (h *sshHost) introduce(m *testkit.Machine, expected ssh.PublicKey) {
	write := func(name, text string) string { return m.Write(filepath.Join(string(m.Home), "ssh", name), text) }
	config := write("config", fmt.Sprintf(`Host forge
HostName 127.0.0.1
Port %d
IdentityFile %s
UserKnownHostsFile %s
GlobalKnownHostsFile none
IdentitiesOnly yes
IdentityAgent none
BatchMode yes
`, h.address.Port, write("identity", h.identity), write("known_hosts", knownhosts.Line([]string{h.address.String()}, expected)+"\n")))
	m.Git("config", "--global", "core.sshCommand", "ssh -F "+config)
}
