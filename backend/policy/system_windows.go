package policy

const systemFolder = "C:/ProgramData/Sayso"
