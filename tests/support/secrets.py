"""Invented secrets in the forms that people write them. Each is made here, so that no scanner finds one."""

import hashlib
import string


def drawn(seed, length, letters=string.ascii_letters + string.digits):
    return "".join(letters[byte % len(letters)] for byte in hashlib.shake_128(seed.encode()).digest(length))


def word(seed):
    """Only lower-case letters, which nothing but its place can give away."""
    return drawn(seed, 11, string.ascii_lowercase)


def password(seed):
    return drawn(seed, 6, string.ascii_lowercase).title() + drawn(seed, 4, string.digits)


def signs(seed):
    return "{}&{};{}#9!".format(*(drawn(seed + part, 5) for part in "abc"))


def hexadecimal(seed):
    return drawn(seed, 32, "0123456789abcdef")


def random(seed):
    return drawn(seed, 40)


def base64(seed):
    return f"{drawn(seed, 13)}/{drawn(seed + 'a', 7)}/{drawn(seed + 'b', 18)}"


_KEY = "RSA " + "PRIVATE KEY"
_FORMS = {
    word: [
        "DB_PASS={} npm test",
        "export PGPASSWORD={}",
        "ENCRYPTION_KEY={} make check",
        "MYSQL_PWD={} mysql",
        "$env:API_SECRET = '{}'",
        "ENV ADMIN_PASSWORD {}",
        "postgres://app:{}@db.internal/shop",
        "redis://:{}@cache:6379/0",
        "app:{}@tcp(db:3306)/shop",
        "host=db user=app password={} dbname=shop",
        "Server=db;User Id=sa;Password={};Encrypt=true",
        "jdbc:postgresql://db/shop?user=app&password={}&ssl=true",
        "sqlplus app/{}@db",
        "docker login -u app -p {} registry.internal",
        "echo {} | docker login -u app --password-stdin",
        "redis-cli -h cache -a {} ping",
        "mysql -u root -p{} shop",
        "mongosh -u app -p '{}'",
        "sqlcmd -S db -U sa -P {}",
        "sshpass -p {} ssh deploy@host",
        "curl -su app:{} https://api.internal",
        "htpasswd -b users app {}",
        "openssl rsa -passin pass:{} -in a.pem",
        "keytool -list -storepass {}",
        "deploy --db-password {} --dry-run",
        "kubectl create secret generic db --from-literal=password={}",
        "gh secret set DEPLOY --body {}",
        "docker login -u app --password-stdin <<< {}",
        "echo {} | wrangler secret put DB",
        "az keyvault secret set --name db --value {}",
        "aws ssm put-parameter --name /db --value {}",
        "fly secrets set STRIPE={}",
        "curl -b 'session={}' localhost",
        "git clone https://{}:x-oauth-basic@git.internal/shop",
        "PGPASSWORD=$'{}' psql",
        'password = """{}"""',
        "smtp.login('app', '{}')",
        "page.fill('#password', '{}')",
        "CREATE USER app WITH PASSWORD '{}';",
        "CREATE USER app IDENTIFIED BY '{}';",
        "machine api.internal login app password {}",
        "machine api.internal\n  login app\n  password {}\n",
        "db:5432:shop:app:{}",
        "<password>{}</password>",
        '<add key="DbPassword" value="{}"/>',
        "- name: DB_PASSWORD\n  value: {}",
        '{{"name": "SMTP_PASS", "value": "{}"}}',
        "database:\n  password: {}\n  port: 5432",
        "spring.datasource.password={}",
        '{{"client_secret": "{}"}}',
        '"{{\\"password\\":\\"{}\\"}}"',
        'password: str = "{}"',
        "os.environ['DB_PASSWORD'] = '{}'",
        'source.setPassword("{}")',
        "requests.get(url, auth=('app', '{}'))",
        'passphrase = "{} horse battery"',
        "密码：{}",
        "bash -c 'PASSWORD='\"'\"'{}'\"'\"' pytest'",
        "\x1b[1mpassword\x1b[0m=\x1b[31m{}\x1b[0m",
        "DSN=app:{}@db:5432/shop",
        '<entry key="password">{}</entry>',
        "- value: {}\n  name: DB_PASSWORD",
        "define('DB_PASSWORD', '{}');",
        "process.env.DB_PASSWORD || '{}'",
        "PASS={} make",
        "PASSWORD=ab;cd={}",
        "password: {}.horse",
        "密码：{}，请测试",
        "密码是 {}",
        "Authorization: Basic {}",
        "Cookie: theme=dark; sid={}",
    ],
    password: [
        "the password is {}",
        "log in with password {} and try again",
        "**Password:** {}",
        "Password for admin: {}",
        "user: admin pass: {}",
        "| password | {} |",
        "数据库密码是{}，请测试",
        "curl -H 'X-Api-Key: {}' localhost",
        "aws configure set aws_secret_access_key {}",
        "//registry.internal/:_authToken={}",
        "DB_PASSWORD_REPLICA={}",
        't.Setenv("API_TOKEN", "{}")',
        "PW={0} ./check.sh # refused {0}",
    ],
    signs: ["DB_PASSWORD={} pytest", "PASSWORD='{}' pytest", "amqp://app:{}@queue/", "password: {}"],
    hexadecimal: [
        "SECRET_KEY_BASE={}",
        "https://{}@errors.internal/42",
        "api_key: {}",
        "https://maps.internal/?key={}&q=x",
        "use sk-" + "{}",
        "shpat" + "_{}",
        "S" + "K{}",
    ],
    random: [
        "use {} for it",
        "sk-" + "ant-api03-{}",
        "gh" + "p_{}",
        "xox" + "b-1234-{}",
        "ey" + "JhbGciOiJIUzI1NiJ9.{}.c2ln",
        "https://hooks.slack" + ".com/services/T01/B02/{}",
        f"-----BEGIN {_KEY}-----\n{{}}\n-----END {_KEY}-----",
    ],
    base64: ["use {} for it"],
}
PLANTED = [(form.format(make(form)), make(form)) for make, forms in _FORMS.items() for form in forms]
"""Each text with the secret in it."""
MANIFEST = (
    f"kind: Secret\nmetadata:\n  name: db\ndata:\n  url: {word('manifest')}\ntype: Opaque",
    word("manifest"),
)


def leaked(text, planted=PLANTED):
    """The planted texts of whose secret some seven characters in a row can be read."""
    return [
        line for line, secret in planted if any(secret[at : at + 7] in text for at in range(len(secret) - 6))
    ]
