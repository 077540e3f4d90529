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
