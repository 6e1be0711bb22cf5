# Answers one JSON request a line, so that PowerShell starts only once.
using namespace System.Management.Automation.Language

function Get-Spelling($node) {
    if ($node -is [CommandParameterAst]) {
        if ($node.Argument) { return "-$($node.ParameterName):$(Get-Spelling $node.Argument)" }
        if ($node.ParameterName -eq '-') { return "'--'" }
        return "-$($node.ParameterName)"
    }
    if ($node -is [StringConstantExpressionAst]) { return "'$($node.Value)'" }
    if ($node -is [ConstantExpressionAst]) { return "'$($node.Extent.Text)'" }
    if ($node -is [ArrayLiteralAst]) { return @(foreach ($item in $node.Elements) { Get-Spelling $item }) -join ',' }
    if ($node -is [VariableExpressionAst]) { return $(if ($node.Splatted) { '@' } else { '$' }) + $node.VariablePath.UserPath }
    'expression'
}

# Lists the commands, redirects and method calls in a text.
function Read-Text($text) {
    $errors = $null
    $tree = [Parser]::ParseInput($text, [ref]$null, [ref]$errors)
    $found = foreach ($node in $tree.FindAll({ $true }, $true)) {
        if ($node -is [CommandAst]) { @(foreach ($element in $node.CommandElements) { Get-Spelling $element }) -join ' ' }
        elseif ($node -is [FileRedirectionAst]) { "> $(Get-Spelling $node.Location)" }
        elseif ($node -is [InvokeMemberExpressionAst]) { ". $(Get-Spelling $node.Member)" }
    }
    @{ IsValid = $errors.Count -eq 0; Found = @($found) }
}

# Lists a cmdlet's parameters, each as its names and then = if it takes a value.
function Read-Cmdlet($name) {
    $cmdlet = Get-Command $name -CommandType Cmdlet, Function -ErrorAction Ignore
    $found = foreach ($parameter in $cmdlet.Parameters.Values) {
        $positions = $parameter.ParameterSets.Values.Position | Where-Object { $_ -ge 0 }
        (@($parameter.Name) + $parameter.Aliases + @($positions) -join ',') + $(if (-not $parameter.SwitchParameter) { '=' })
    }
    @{ IsValid = [bool]$cmdlet; Found = @($found) }
}

# The text runs in a runspace of its own, from which the generated commands' variables are removed first.
$shell = [powershell]::Create()
$shell.AddScript('Import-Module Microsoft.PowerShell.Management, Microsoft.PowerShell.Utility').Invoke()
function Invoke-Text($text, $dir) {
    [Environment]::CurrentDirectory = $dir
    $env:X = $null
    $session = $shell.Runspace.SessionStateProxy
    foreach ($name in 'x', 'y', 'p', 'n', 'i', 'b', 't', 'l') { $session.PSVariable.Remove($name) }
    for ($left = $session.Path.LocationStack($null).Count; $left -gt 0; $left--) { try { $null = $session.Path.PopLocation($null) } catch { } }
    $null = $session.Path.SetLocation($dir)
    $shell.Commands.Clear()
    $shell.Streams.ClearStreams()
    try { $null = $shell.AddScript($text).Invoke() } catch { }
    @{ IsValid = $true; Found = @() }
}

while ($line = [Console]::In.ReadLine()) {
    $request = ConvertFrom-Json $line -DateKind String
    $answer = switch ($request.Do) {
        parse { Read-Text $request.Text }
        describe { Read-Cmdlet $request.Text }
        run { Invoke-Text $request.Text $request.Dir }
    }
    [Console]::Out.WriteLine('answer ' + (ConvertTo-Json $answer -Compress))
}
