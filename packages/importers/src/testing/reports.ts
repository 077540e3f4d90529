export const LMSTAT_HEADER = `lmutil - Copyright (c) 1989-2024 Flexera. All Rights Reserved.
Flexible License Manager status on Tue 2/29/2028 10:15
`;

export function users(feature: string, total: number, used: number) {
  return `Users of ${feature}:  (Total of ${total} licenses issued;  Total of ${used} licenses in use)\n`;
}

/** One server's section of an `lmstat -a` report. */
export function section(addresses: string, features: string, daemons = "acme: UP v11.19.0") {
  const hosts = addresses.split(",").map((address) => address.split("@")[1]);
  return `
License server status: ${addresses}
    License file(s) on ${hosts[0]}: /opt/licences/acme.lic:

${hosts.map((host) => `${host}: license server UP v11.19.0`).join("\n")}

Vendor daemon status (on ${hosts[0]}):

     ${daemons}
Feature usage info:

${features}
`;
}

export function lmstat(features: string, addresses = "27000@lic1", daemons?: string) {
  return LMSTAT_HEADER + section(addresses, features, daemons);
}

export const RLMSTAT = `Setting license file path to 5053@rlm1
rlmutil v15.1
Copyright (C) 2006-2023, Reprise Software, Inc. All rights reserved.

	rlm status on rlm1 (port 5053), up 3d 01:00:00
	rlm software version v15.1 (build:2)
	rlm comm version: v1.2
	Startup time: Thu Dec 30 09:00:00 2027
	Todays Statistics (10:00:00), init time: Sun Jan  2 00:00:00 2028
	Recent Statistics (00:20:00), init time: Sun Jan  2 09:40:00 2028

	             Recent Stats         Todays Stats         Total Stats
	              00:20:00             10:00:00          3d 01:00:00
	Messages:    4 (0/sec)           40 (0/sec)          400 (0/sec)
	Connections: 2 (0/sec)           20 (0/sec)          200 (0/sec)

	--------- ISV servers ----------
	   Name           Port Running Restarts
	flow             40001   Yes      0
	mesh                 0   No       3

	------------------------

	flow license pool status on rlm1 (port 40001)

	cfd v1.0
		count: 10, # reservations: 0, inuse: 2, exp: permanent
		obsolete: 0, min_remove: 120, total checkouts: 7
	cfd-post v1.0, pool: 2
		count: 3, # reservations: 0, inuse: 3, exp: 1-jan-2030
		obsolete: 0, min_remove: 120, total checkouts: 3
	cfd-view v1.0
		UNCOUNTED, inuse: 1

	------------------------

	flow license usage status on rlm1 (port 40001)

	cfd v1.0: ana@n01 2/0 at 12/31 23:00  (handle: 4a)
`;

export const LICENCE_FILE = `# Renewed in June
SERVER lic1 0a0b0c0d 27000
VENDOR acme options=acme.opt
USE_SERVER
FEATURE solver acme 2.0 30-jun-2028 10 SIGN="00AA 11BB \\
\t22CC 33DD"
FEATURE solver acme 2.0 30-jun-2028 99 SIGN=44EE
INCREMENT solver acme 2.0 1-jan-2029 5 NOTICE="no SUPERSEDE here" SIGN=55FF
INCREMENT solver acme 2.0 01-jan-0000 2 SIGN=66AA
INCREMENT viewer acme 1.0 permanent uncounted HOSTID=ANY SIGN=77BB
`;

export const LICENCE_LIST = `Feature       Version     #licenses    Expires      Vendor
_______       _________   _________    __________   ______
solver        2.0         10           30-jun-2028  acme
solver        2.0         5            1-jan-2029   acme
solver        2.0         2            1-jan-0      acme
`;

export const OPTIONS_FILE = `# Who may use what
GROUP design ana \\
  ben
GROUP design cy
INCLUDE solver GROUP design
EXCLUDE solver USER cy
EXCLUDEALL HOST kiosk
RESERVE 2 mesher USER dee
MAX 4 solver GROUP design
MAX 1 mesher USER ALL_USERS
TIMEOUTALL 900
`;
