package inline

import "testing"

var requests = []program{
	{&Python, `requests.post("u", json={"a": os.environ["K_A"], "b": 1}, headers={"X-Key": os.getenv("K_B")}, params={"c": "d"})`,
		`request post,u?c=d with X-Key: …K_B < {"a":"…K_A","b":1}`},
	{&Python, `requests.put("u", open("f", "rb")); requests.request("DELETE", url="v").json().get("w")`, "read f; request put,u < … from f; request DELETE,v"},
	{&Python, "s = requests.Session()\ns.headers.update({'A': 'b'})\ns.headers['C'] = 'd'\ns.patch('u', data='e')", "request patch,u with A: b,C: d < e"},
	{&Python, "with httpx.Client(base_url='https://h/v1') as c:\n  c.delete('/a')", "request delete,https://h/v1/a"},
	{&Python, "async def f():\n  async with aiohttp.ClientSession() as s:\n    async with s.post('u') as r: r.get('v')", "request post,u"},
	{&Python, "from urllib.request import Request, urlopen\nr = Request('u', data=json.dumps({'a': 'b'}).encode())\nr.add_header('C', 'd')\nurlopen(r)",
		`request post,u with C: d < {"a":"b"}`},
	{&Python, `urllib.request.urlopen("u"); urllib.request.urlopen("v", b"a"); urllib.request.Request("w", method="DELETE")`, "request get,u; request post,v < a; request DELETE,w"},
	{&Python, `c = http.client.HTTPSConnection("h"); c.request("PUT", "/a", "b", {"C": "d"})`, "request PUT,https://h/a with C: d < b"},
	{&Python, "def api(m, p, b=None):\n  return requests.request(m, 'https://h' + p, json=b)\napi('GET', '/a')\napi('POST', '/b', {'c': 'd'})",
		`request GET,https://h/a < …; request POST,https://h/b < {"c":"d"}`},
	{&JavaScript, `fetch("u", {method: "POST", headers: {Authorization: "Bearer " + process.env.K_A}, body: JSON.stringify({query: "q"})})`,
		`request POST,u with Authorization: Bearer …K_A < {"query":"q"}`},
	{&JavaScript, `fetch(new URL("/a", "https://h")); fetch("u", options)`, "request get,https://h/a; request …,u"},
	{&JavaScript, `import a from "axios"; a.post("u", {b: "c"}, {headers: {D: "e"}}); a({method: "delete", url: "v"}); a.create({baseURL: "https://h"}).put("/w")`,
		`request post,u with D: e < {"b":"c"}; request delete,v; request put,https://h/w`},
	{&JavaScript, `const r = require("https").request({hostname: "h", path: "/a", method: "PUT"}, s => s.on("data", f)); r.write(fs.readFileSync("f")); r.end()`,
		"request PUT,https://h/a < … from f; read f"},
	{&JavaScript, `http.createServer((q, s) => s.end("a")).listen(80)`, ""},
	{&Ruby, `Net::HTTP.post(URI("https://h/a"), {b: ENV["K_A"]}.to_json, "C" => "d")`, `request post,https://h/a with C: d < {"b":"…K_A"}`},
	{&Ruby, "u = URI.parse('https://h/a')\nr = Net::HTTP::Delete.new(u.path)\nr['B'] = 'c'\nr.body = 'd'\nNet::HTTP.start(u.host, 443) { |h| h.request(r) }",
		"request Delete,https://h/a with B: c < d"},
	{&Ruby, `HTTParty.put "u", body: "a"; Faraday.new(url: "https://h").delete("b")`, "request put,u < a; request delete,https://h/b"},
	{&Perl, `my $ua = LWP::UserAgent->new; $ua->post("u", Content => $ENV{K_A}); $ua->request(HTTP::Request->new(DELETE => "v"))`, "request post,u < …K_A; request DELETE,v"},
	{&Perl, `HTTP::Tiny->new->request("PUT", "u", {content => "a"})`, "request PUT,u < a"},
	{&PHP, `$c = curl_init("u"); curl_setopt($c, CURLOPT_CUSTOMREQUEST, "DELETE"); curl_setopt_array($c, [CURLOPT_HTTPHEADER => ["A: b"], CURLOPT_POSTFIELDS => "c"]);`,
		"request DELETE,u with A: b < c"},
	{&PHP, `file_get_contents("https://h", false, stream_context_create(["http" => ["method" => "PUT", "content" => "a"]]));`, "request PUT,https://h < a"},
	{&PHP, `use GuzzleHttp\Client; $c = new Client(["base_uri" => "https://h"]); $c->post("a", ["json" => ["b" => "c"]]); Http::withToken("t")->delete("u");`,
		`request post,https://h/a < {"b":"c"}; request delete,u with Authorization: ["t"]`},
}

func TestRequests(t *testing.T) { check(t, requests) }

var connections = []program{
	{&Python, `a = psycopg2.connect("dbname=a"); b = sqlite3.connect(":memory:"); a.cursor().execute("drop table c"); b.execute("drop table d")`,
		"query drop table c at postgres dbname=a"},
	{&Python, "with pymysql.connect(host='h', database='d') as c, c.cursor() as k:\n  k.execute(open('f').read())", "read f; query   at mysql mysql://h/d from f"},
	{&Python, "def db(): return psycopg.connect(os.environ['K_URL'])\ndef wipe(c): c.execute('truncate a')\nwipe(db())", "query truncate a at postgres …K_URL"},
	{&Python, "from app import db\nsqlite3.connect(':memory:')\ndb.execute('truncate a'); frame.query('a > 1')", "query truncate a"},
	{&Python, "class A:\n  def __init__(self): self.c = sqlite3.connect('f')\n  def go(self): self.c.execute('vacuum')", "query vacuum at sqlite f"},
	{&Python, "from sqlalchemy import create_engine, text\ne = create_engine('postgresql://h/d')\nwith e.begin() as c: c.execute(text('vacuum'))\nBase.metadata.drop_all(bind=e)",
		"query vacuum at postgresql://h/d; destroy drop_all at postgresql://h/d"},
	{&Python, "from pymongo import MongoClient\nu = MongoClient('mongodb://h')['d']['u']\nu.find_one().update(a=1); u.insert_one({}); u.delete_many({'a': 1}); u.drop()",
		"change-data insert_one at mongodb mongodb://h; delete-data delete_many at mongodb mongodb://h; destroy drop at mongodb mongodb://h"},
	{&Python, `r = redis.Redis(host="h"); r.get("a"); r.flushall()`, "destroy flushall at redis redis://h/"},
	{&JavaScript, `const {Pool} = require("pg"); const p = new Pool({connectionString: process.env.K_URL}); (await p.connect()).query({text: "vacuum"})`, "query vacuum at postgres …K_URL"},
	{&JavaScript, "import postgres from 'postgres'; const q = postgres('postgres://h/d'); await q`delete from a where b = ${c}`", "query delete from a where b = … at postgres postgres://h/d"},
	{&JavaScript, `import D from "better-sqlite3"; new D("f").prepare("vacuum").run(); new D(":memory:").exec("drop table a")`, "query vacuum at sqlite f"},
	{&JavaScript, `import {db, users} from "./db"; db.delete(users); db.delete(users).where(a); db.update(users).set({}).where(a); db.delete("key")`,
		"destroy delete; delete-data delete; change-data update"},
	{&JavaScript, `knex("a").del(); knex("a").where({b: 1}).del(); prisma.a.deleteMany({where: {}}); A.destroy({where: {id: 1}})`, "destroy del; destroy deleteMany"},
	{&MongoShell, "use shop\ndb.a.find(); db.a.insertOne({})", "change-data insertOne at mongodb"},
	{&Ruby, `PG.connect(host: "h", dbname: "d").exec("vacuum"); User.where(a: 1).delete_all`, "query vacuum at postgres postgres://h/d"},
	{&Perl, `my $d = DBI->connect("dbi:Pg:dbname=d;host=h", "u"); $d->do("vacuum")`, "query vacuum at dbi:Pg:dbname=d;host=h"},
	{&PHP, `$d = new \PDO("mysql:host=h;dbname=d"); $d->exec("truncate a"); mysqli_query(mysqli_connect("h"), "truncate b");`,
		"query truncate a at mysql:host=h;dbname=d; query truncate b at mysql h"},

	{&Python, "with smtplib.SMTP('h', 587) as s:\n  s.login('a', 'b'); s.sendmail('c', 'd', 'e')", `mail sendmail at h < ["c","d","e"]`},
	{&JavaScript, `require("nodemailer").createTransport({host: "h"}).sendMail({to: "a"})`, `mail sendMail at h < [{"to":"a"}]`},
	{&Ruby, `Net::SMTP.start("h") { |s| s.send_message "a" }`, `mail send_message at h < ["a"]`},
	{&PHP, `mail("a");`, `mail mail < ["a"]`},

	{&Python, `s = boto3.client("s3", endpoint_url="http://h"); s.list_objects()["Contents"].remove(a); s.put_object()`,
		"service client,list_objects at aws http://h; service client,put_object at aws http://h"},
	{&Python, `import stripe as s; s.Refund.create(charge="a")`, "service Refund,create at stripe"},
	{&JavaScript, `import {S3Client, DeleteBucketCommand} from "@aws-sdk/client-s3"; new S3Client({}).send(new DeleteBucketCommand({}))`, "service DeleteBucket at aws"},
	{&JavaScript, `require("stripe")(key).customers.del("a").then(f)`, "service customers,del at stripe"},
	{&Ruby, `Aws::S3::Client.new.delete_object(key: "a")`, "service new,delete_object at aws"},
	{&PHP, `\Stripe\Refund::create([]);`, "service Refund,create at stripe"},
}

func TestConnections(t *testing.T) { check(t, connections) }
