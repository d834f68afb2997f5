/** A complete spec for the project that `workspace` makes. */
export const spec = `version: 1
reading: value.txt has to say good, since the check looks for that word
context:
  - path: value.txt
    why: It holds the value
observations:
  - The file has one line
decisions:
  - decision: Change the value
    rejected:
      - option: Loosen the check
        why: It would hide the fault
criteria:
  - criterion: The check passes
    check: sh "check.sh"
`

export const heavyParts =
  'risks:\n  - {risk: A reader expects the old word, mitigation: Search for readers first}\nrollback: Revert the commit\n'

/** Made at run time, so that no scanner takes this file for a leak. Each is [text, the part that must not be stored]. */
export function fakeSecrets() {
  let seed = 7
  const random = (length, letters = 'ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789') =>
    Array.from({length}, () => {
      seed = (seed * 48_271) % 2_147_483_647
      return letters[seed % letters.length]
    }).join('')
  const shape = (before, secret, after = '') => [before + secret + after, secret]
  const token = (prefix, length, letters) => shape(prefix.join(''), random(length, letters))
  const [capitals, hex] = ['ABCDEFGHJKLMNPQRSTUVWXYZ234567', 'abcdef0123456789']
  const pem = (word) => `-----${word} RSA ${'PRIVATE'} KEY-----`
  return {
    openai: token(['sk', '-proj-'], 48),
    anthropic: token(['sk', '-ant-api03-'], 93),
    github: token(['gh', 'p_'], 36),
    githubFineGrained: token(['github', '_pat_'], 82),
    awsKeyId: token(['AK', 'IA'], 16, capitals),
    awsSessionId: token(['AS', 'IA'], 16, capitals),
    slack: token(['xo', 'xb-1234567890-1234567890-'], 24),
    stripe: token(['sk', '_live_'], 24),
    google: token(['AI', 'za'], 35),
    npm: token(['np', 'm_'], 36),
    gitlab: token(['gl', 'pat-'], 20),
    huggingFace: token(['h', 'f_'], 34),
    jwt: shape(`ey${'J'}${random(17)}.ey${'J'}${random(30)}.`, random(43)),
    pem: shape(`${pem('BEGIN')}\n`, random(64), `\n${pem('END')}`),
    databaseUrl: shape('postgres://app:', `${random(6)}@${random(4)}`, '@db.example.invalid/app'),
    basic: shape('Authorization: Basic ', `${random(18)}==`),
    bearer: shape('Bearer ', random(24)),
    assignment: shape('SECRET_KEY=', random(9)),
    quotedAssignment: shape("export PRIVATE_KEY='two ", random(9), "'"),
    jsonField: shape('{"password": "a \\" ', random(9), '"}'),
    passwordFlag: shape('--password ', random(9)),
    curlUser: shape('curl -u admin:', random(9)),
    escapedJson: shape('{\\"apiKey\\":\\"', random(9), '\\"}'),
    yamlField: shape('db_password: ', `$${random(4)}!${random(4)}`),
    mysqlFlag: shape('mysql -u root -p', random(9)),
    suffixedName: shape('DB_PASSWORD_PROD=a&', random(9)),
    alignedAssignment: shape('aws_secret_access_key      = ', random(9)),
    indexedName: shape('os.environ["API_KEY"] = "', random(9), '"'),
    typedName: shape('const apiKey: string = "', random(9), '"'),
    otherScheme: shape('Authorization: ApiKey ', random(9)),
    cookie: shape('"Cookie: a=b; session=', random(9), '"'),
    dockerAuth: shape('{"auth":"', random(9), '"}'),
    yamlBlock: shape('password: |\n  ', random(9)),
    nameAndValue: shape('- name: DB_PASSWORD\n  value: ', random(9)),
    xml: shape('<password>', random(9), '</password>'),
    configCommand: shape('aws configure set aws_secret_access_key ', random(9)),
    sql: shape("WITH PASSWORD '", random(9), "'"),
    slashInUrl: shape('postgres://u:ab/', random(9), '@h'),
    userInUrl: shape('https://', random(20), '@example.invalid'),
    coloured: shape('\u001b[34m"password"\u001b[0m: \u001b[32m"', random(9), '"'),
    // Only secretlint knows these.
    linear: token(['lin', '_api_'], 40),
    shopify: token(['shp', 'at_'], 32, hex),
    sendgrid: shape(`S${'G'}.${random(22)}.`, random(43)),
    slackWebhook: token(['https://hooks.', 'slack.com/services/T01234567/B01234567/'], 24),
  }
}
