"""The cutter: it drafts packets from a spec, and repairs them. It writes packets only, and never pins or queues."""
