package workspace

import (
	"cmp"
	"strings"
)

// WindowsVariable returns the folder that Windows puts in a variable, whose name is in upper case, or "".
// These follow from the home folder, since a repository can set the agent's environment.
func (w *Workspace) WindowsVariable(name string) string {
	drive := cmp.Or(w.System.Volume(w.home), "C:")
	switch name {
	case "USERPROFILE":
		return w.home
	case "HOMEDRIVE":
		return w.System.Volume(w.home)
	case "HOMEPATH":
		return w.home[len(w.System.Volume(w.home)):]
	case "APPDATA":
		return w.home + "/AppData/Roaming"
	case "LOCALAPPDATA":
		return w.home + "/AppData/Local"
	case "ONEDRIVE":
		return w.home + "/OneDrive"
	case "TEMP", "TMP":
		return w.TempDirs()[0]
	case "SYSTEMDRIVE":
		return drive
	case "SYSTEMROOT", "WINDIR":
		return drive + "/Windows"
	case "COMSPEC":
		return drive + "/Windows/System32/cmd.exe"
	case "PROGRAMFILES":
		return drive + "/Program Files"
	case "PROGRAMFILES(X86)":
		return drive + "/Program Files (x86)"
	case "PROGRAMDATA", "ALLUSERSPROFILE":
		return drive + "/ProgramData"
	default:
		return ""
	}
}

// SpecialFolder returns the folder that .NET knows by a name, or "".
func (w *Workspace) SpecialFolder(name string) string {
	switch name = strings.ToLower(name); name {
	case "userprofile":
		return w.home
	case "applicationdata":
		return w.WindowsVariable("APPDATA")
	case "localapplicationdata":
		return w.WindowsVariable("LOCALAPPDATA")
	case "startup":
		return w.WindowsVariable("APPDATA") + "/Microsoft/Windows/Start Menu/Programs/Startup"
	case "desktop":
		return w.home + "/Desktop"
	case "mydocuments", "personal":
		return w.home + "/Documents"
	case "mypictures":
		return w.home + "/Pictures"
	default:
		return ""
	}
}

// PowerShellProfile is the file in $PROFILE.
func (w *Workspace) PowerShellProfile() string {
	if w.System.Is(Windows) {
		return w.home + "/Documents/PowerShell/Microsoft.PowerShell_profile.ps1"
	}
	return w.home + "/.config/powershell/Microsoft.PowerShell_profile.ps1"
}
