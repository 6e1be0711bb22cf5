package services

import (
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
)

// NetworkClients send requests and download files.
var NetworkClients = []program.Entry{
	{
		Names: "curl",
		Flags: "o,output= O,remote-name output-dir= d,data,data-ascii,data-binary,data-urlencode,json= data-raw= F,form= " +
			"form-string= T,upload-file< H,header= X,request= u,user= A,user-agent= e,referer= b,cookie= c,cookie-jar> " +
			"D,dump-header> K,config< w,write-out= m,max-time= connect-timeout= retry= retry-delay= x,proxy= url= r,range= " +
			"C,continue-at= E,cert= key= cacert= netrc-file= resolve= proto= max-redirs= " +
			"oauth2-bearer= trace> trace-ascii> stderr> retry-max-time= url-query= U,proxy-user= noproxy= aws-sigv4= " +
			"unix-socket,abstract-unix-socket= connect-to= interface= mail-from= mail-rcpt= limit-rate= max-filesize= z,time-cond= Q,quote= " +
			"k,insecure L,location s,silent S,show-error f,fail I,head i,include v,verbose G,get n,netrc",
		Handler: curl,
	},
	{
		Names: "wget",
		Flags: "O,output-document= o,output-file> P,directory-prefix= i,input-file< post-file< body-file< post-data= body-data= " +
			"method= header= U,user-agent= T,timeout= t,tries=",
		Style: cmdline.Abbreviates, Handler: wget,
	},
	{
		Names:   "http https xh xhs curlie",
		Flags:   "o,output> a,auth= A,auth-type= p,print= timeout= session= raw= verify= proxy= cert= cert-key= I,ignore-stdin",
		Handler: httpie,
	},
	{Names: "aria2c", Flags: "o,out= d,dir=", Handler: func(c *program.Call) { download(c, c.Value("dir"), c.Values("out")) }},
}
