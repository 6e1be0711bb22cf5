package workspace

import (
	"cmp"
	"strings"
)

// WindowsVariables returns the folders that Windows puts in variables, whose names are in upper case.
// These follow from the home folder, since a repository can set the agent's environment.
func (w *Workspace) WindowsVariables() map[string]string {
	if w.windowsVariables != nil {
		return w.windowsVariables
	}
	volume, temp := w.System.Volume(w.home), w.TempDirs()[0]
	drive := cmp.Or(volume, "C:")
	w.windowsVariables = map[string]string{
		"USERPROFILE": w.home, "HOMEDRIVE": volume, "HOMEPATH": w.home[len(volume):],
		"APPDATA": w.home + "/AppData/Roaming", "LOCALAPPDATA": w.home + "/AppData/Local", "ONEDRIVE": w.home + "/OneDrive",
		"TEMP": temp, "TMP": temp,
		"SYSTEMDRIVE": drive, "SYSTEMROOT": drive + "/Windows", "WINDIR": drive + "/Windows", "COMSPEC": drive + "/Windows/System32/cmd.exe",
		"PROGRAMFILES": drive + "/Program Files", "PROGRAMFILES(X86)": drive + "/Program Files (x86)",
		"PROGRAMDATA": drive + "/ProgramData", "ALLUSERSPROFILE": drive + "/ProgramData",
	}
	return w.windowsVariables
}

// SpecialFolder returns the folder that .NET knows by a name, or "".
func (w *Workspace) SpecialFolder(name string) string {
	switch name = strings.ToLower(name); name {
	case "userprofile":
		return w.home
	case "applicationdata":
		return w.WindowsVariables()["APPDATA"]
	case "localapplicationdata":
		return w.WindowsVariables()["LOCALAPPDATA"]
	case "startup":
		return w.WindowsVariables()["APPDATA"] + "/Microsoft/Windows/Start Menu/Programs/Startup"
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
