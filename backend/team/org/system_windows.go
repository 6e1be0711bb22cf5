package org

// SystemFile is where an administrator puts a policy for everyone on the machine.
// It is spelled out, since a repository can set the ProgramData variable.
const SystemFile = "C:/ProgramData/Sayso/policy.json"
