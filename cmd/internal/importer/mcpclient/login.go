package mcpclient

// Login says how to sign in with OAuth. Several endpoints may share one.
type Login struct {
	// ClientID names a client that the user has registered. If it is empty, one is registered for this run.
	ClientID, ClientSecret string
	// Port is where the browser comes back to, on this machine. Zero takes a free one.
	Port int
	// Open sends the user to the address at which they sign in.
	Open func(address string)
}
